//! The sides as checks on each other.

use codekem_testkit::FastRng;

use crate::side::{Sample, Side, outputs};

/// Panics unless the sides agree as far as their versions say that they should.
pub fn check(set: &str, sides: &[Side]) {
    let samples: Vec<_> = sides.iter().map(|side| (side, side.sample())).collect();
    let of_this_version = || samples.iter().filter(|(side, _)| side.other_version.is_none());

    for (side, sample) in of_this_version().filter(|(side, _)| side.seeded) {
        assert!(*sample == samples[0].1, "{set}: {} makes other bytes of a seed", side.name);
    }
    for (owner, sample) in &samples {
        sides.iter().for_each(|sender| check_delivery(set, sender, owner, sample));
    }
    let rng = &mut FastRng(0);
    for (maker, sample) in of_this_version() {
        let corrupted = corrupt(&sample.ciphertext, rng);
        let rejections =
            corrupted.each_ref().map(|bad| maker.calls.decapsulate_from_bytes(&sample.secret, bad));
        assert!(!rejections.contains(&sample.sent), "{set}: {} accepts a change", maker.name);

        for (side, _) in of_this_version() {
            let decapsulate = side.calls.decapsulator(&sample.secret);
            let pair = (set, maker.name, side.name);
            assert_eq!(decapsulate(&sample.ciphertext), sample.sent, "{pair:?}");
            assert_eq!(corrupted.each_ref().map(|bad| decapsulate(bad)), rejections, "{pair:?}");
        }
    }
}

/// `sender` encapsulates to a key of `owner`. No secret key changes hands, since the crates of
/// other versions each encode theirs in their own way.
fn check_delivery(set: &str, sender: &Side, owner: &Side, keys: &Sample) {
    let should_agree = match (sender.other_version, owner.other_version) {
        // Two other versions can coincide at one size, which says nothing of ours.
        (Some(first), Some(second)) if first != second => return,
        (first, second) => first == second,
    };
    let (ciphertext, sent) =
        outputs(|sink| sender.calls.encapsulate_from_bytes(&keys.public, &mut FastRng(3), sink));
    let agree = owner.calls.decapsulate_from_bytes(&keys.secret, &ciphertext) == sent;
    assert_eq!(agree, should_agree, "{set}: from {} to {}", sender.name, owner.name);
}

/// One flipped bit, noise, and a flipped byte in the middle and near the end, where HQC has its
/// salt. None reaches the padding of size 6960119.
fn corrupt(ciphertext: &[u8], rng: &mut FastRng) -> [Vec<u8>; 4] {
    let mut corrupted = [(); 4].map(|()| ciphertext.to_vec());
    corrupted[0][rng.below(96)] ^= 1 << rng.below(8);
    rng.fill(&mut corrupted[1][..96]);
    corrupted[2][ciphertext.len() * 2 / 3] ^= 0xff;
    corrupted[3][ciphertext.len() - 2] ^= 0xff;
    corrupted
}

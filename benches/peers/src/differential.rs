//! The sides as checks on each other.

use codekem_testkit::FastRng;

use crate::sides::{Side, outputs};

/// Panics unless sides with the same seed give the same bytes, and every side gets the same secret
/// from every side's keys and ciphertexts, valid and corrupted.
pub fn check(set: &str, sides: &[Side]) {
    let rng = &mut FastRng(0);
    let mut seeded_outputs = None;
    for maker in sides {
        let (public, secret) = outputs(&maker.generate, 1);
        let encapsulate = (maker.load_public)(&public);
        let (ciphertext, sent) = outputs(&encapsulate, 2);
        if maker.seeded {
            let found = [public, secret.clone(), ciphertext.clone()];
            assert!(
                *seeded_outputs.get_or_insert(found.clone()) == found,
                "{set}: {} differs",
                maker.name
            );
        }

        // One flipped bit, one flipped byte and noise; none reaches the padding of size 6960119.
        let mut corrupted = vec![ciphertext.clone(); 3];
        corrupted[0][rng.below(96)] ^= 1 << rng.below(8);
        corrupted[1][ciphertext.len() - 2] ^= 0xff;
        rng.fill(&mut corrupted[2][..96]);
        let rejections: Vec<_> =
            corrupted.iter().map(|bad| maker.import_and_decapsulate(&secret, bad)).collect();
        assert!(rejections.iter().all(|rejection| rejection[..] != sent));

        for side in sides {
            let (decapsulate, pair) = ((side.load_secret)(&secret), (set, maker.name, side.name));
            assert_eq!(decapsulate(&ciphertext)[..], sent, "{pair:?}");
            assert_eq!(
                corrupted.iter().map(|bad| decapsulate(bad)).collect::<Vec<_>>(),
                rejections,
                "{pair:?}"
            );
        }
    }
}

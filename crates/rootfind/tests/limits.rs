//! What `ConstantTime::roots` does at the edges, where no `Finder` guards it.

use codekem_gf::sliced::Sliced;
use codekem_rootfind::{ConstantTime, Gf, Order};
use codekem_testkit::{on_each_backend, refuses};

type F = Gf<0x409>;

#[test]
fn buffers_of_the_wrong_size_are_refused() {
    for method in ConstantTime::ALL {
        for (vectors, words, reason) in
            [(1, 16, "lane"), (3, 16, "lane"), (2, 15, "bit"), (2, 17, "bit")]
        {
            let (scratch, bitmap) = (&mut vec![Sliced::ZERO; vectors], &mut vec![0; words]);
            on_each_backend!(|s| {
                refuses(reason, || method.roots(s, Order::Natural, &[F::ONE], scratch, bitmap))
            });
        }
    }
}

#[test]
fn a_polynomial_may_be_empty_or_longer_than_the_field() {
    // Y^(2q) + Y² vanishes everywhere, so adding Y + 5 leaves one root.
    let mut long = vec![F::ZERO; 2 * F::ORDER + 1];
    (long[0], long[1], long[2], long[2 * F::ORDER]) = (F::truncate(5), F::ONE, F::ONE, F::ONE);
    for method in ConstantTime::ALL {
        on_each_backend!(|s| {
            let (scratch, mut bitmap) = (&mut [Sliced::ZERO; 2], [7; 16]);
            method.roots(s, Order::Natural, &long, scratch, &mut bitmap);
            assert_eq!((bitmap[0], &bitmap[1..]), (1 << 5, &[0; 15][..]), "{method}");
            method.roots::<_, 0x409>(s, Order::Natural, &[], scratch, &mut bitmap);
            assert_eq!(bitmap, [u64::MAX; 16], "{method}");
        });
    }
}

//! Working memory on the stack, and its wiping. Small sets and narrow registers pay for neither the
//! room nor the wipe that others need.

use codekem_gf::ct::wiping_stack;
use codekem_gf::{Backend, Simd, dispatch, stack_depth};

use crate::params::{CATEGORY_1, CATEGORY_3, CATEGORY_5, Size};

/// The lengths of an element.
const LENS: [usize; 3] =
    [CATEGORY_1.ring.element_len(), CATEGORY_3.ring.element_len(), CATEGORY_5.ring.element_len()];

/// More than the stack that an operation uses besides its elements, for each length of element:
/// with registers of up to 256 bits, and of 512.
const FRAMES: [[usize; 2]; 3] = [
    [stack_depth!(21, 26, 64), stack_depth!(29, 36, 120)],
    [stack_depth!(34, 40, 80), stack_depth!(50, 58, 144)],
    [stack_depth!(40, 46, 88), stack_depth!(56, 64, 152)],
];

/// Runs `operation` on N elements that are zero, then wipes all the stack that it used.
#[inline]
pub(crate) fn with_elements<const N: usize, R>(
    size: &Size,
    backend: Backend,
    operation: impl FnOnce([&mut [u8]; N]) -> R,
) -> R {
    let (mut operation, mut result) = (Some(operation), None);
    lend_and_wipe(size, backend, &mut |elements| {
        result = operation.take().map(|operation| operation(elements));
    });
    result.expect("the operation ran")
}

fn lend_and_wipe<const N: usize>(
    size: &Size,
    backend: Backend,
    operation: &mut dyn FnMut([&mut [u8]; N]),
) {
    const { assert!(matches!(N, 0 | 2 | 4)) };
    let class = LENS.iter().position(|&len| len == size.ring.element_len());
    macro_rules! cases {
        ($([$class:literal $wide:literal])*) => {
            match (class, usize::from(dispatch!(backend, |s| is_wide(s)))) {
                $((Some($class), $wide) => {
                    const LEN: usize = LENS[$class];
                    const REST: usize = FRAMES[$class][$wide];
                    let operation = || lend::<N, LEN>(operation);
                    match N {
                        0 => wiping_stack::<REST, _>(operation),
                        2 => wiping_stack::<{ REST + 2 * LEN }, _>(operation),
                        _ => wiping_stack::<{ REST + 4 * LEN }, _>(operation),
                    }
                })*
                _ => unreachable!("there are three sizes"),
            }
        };
    }
    cases!([0 0] [0 1] [1 0] [1 1] [2 0] [2 1])
}

fn is_wide<S: Simd>(_: S) -> bool {
    S::BYTES > 32
}

#[inline(never)]
fn lend<const N: usize, const LEN: usize>(operation: &mut dyn FnMut([&mut [u8]; N])) {
    #[repr(align(64))]
    struct Aligned<T>(T);

    let mut elements = const { Aligned([[0; LEN]; N]) };
    operation(elements.0.each_mut().map(|element| &mut element[..]));
}

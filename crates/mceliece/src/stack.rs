//! How much stack each operation wipes: more than it uses, on any back end.

use codekem_gf::ct::wiping_stack;
use codekem_gf::stack_depth;

/// Encapsulation, and its pass over some rows of the key.
pub(crate) const ENCAPSULATION: usize = stack_depth!(6, 9, 112);
pub(crate) const ROWS: usize = stack_depth!(2, 3, 112);
/// Key generation, and rebuilding a public key.
pub(crate) const GENERATION: usize = stack_depth!(48, 56, 320);
/// Checking a secret key, with its code on the heap or on the stack.
pub(crate) const IMPORT: usize = stack_depth!(48, 56, 320);
pub(crate) const CHECK: usize = IMPORT + code_len(16);
/// One hash.
pub(crate) const HASH: usize = stack_depth!(4, 4, 32);

/// Decoding, in a field whose elements fill this many lines.
pub(crate) const fn decoding(lines: usize) -> usize {
    stack_depth!(15, 26, 512) + 1024 * lines
}

/// The bytes in such a field's `Code`, rounded up.
const fn code_len(lines: usize) -> usize {
    (16 + 25) * 64 * lines + 512
}

/// Runs a decapsulation, and wipes no more than its field needs. The code may be `ON_STACK`.
#[inline(always)]
pub(crate) fn wiping_decoder<const LINES: usize, const ON_STACK: bool>(decode: impl FnOnce()) {
    match const { (LINES <= 8, ON_STACK) } {
        (true, false) => wiping_stack::<{ decoding(8) }, _>(decode),
        (true, true) => wiping_stack::<{ decoding(8) + code_len(8) }, _>(decode),
        (false, false) => wiping_stack::<{ decoding(16) }, _>(decode),
        (false, true) => wiping_stack::<{ decoding(16) + code_len(16) }, _>(decode),
    }
}

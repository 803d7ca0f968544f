//! Telling key files from bare keys, to say why an input was refused.
//!
//! The input may be a secret key, so only the verdict is public, and it is all but never yes for one.

use codekem_gf::Mask;

/// Whether `bytes` are one DER SEQUENCE of a key file's size, judging by its header.
pub fn is_der(bytes: &[u8]) -> bool {
    let has_header = |header: &[u8]| Mask::slices_equal(&bytes[..header.len()], header);
    let after = |header: usize| ((bytes.len() - header) as u32).to_be_bytes();
    match bytes.len() {
        0x104..0x1_0004 => has_header(&[0x30, 0x82, after(4)[2], after(4)[3]]),
        0x1_0004..0x100_0005 => has_header(&[0x30, 0x83, after(5)[1], after(5)[2], after(5)[3]]),
        _ => Mask::FALSE,
    }
    .declassify()
}

/// Whether a PEM block starts in the first 4 KiB of `bytes`.
pub fn is_pem(bytes: &[u8]) -> bool {
    let begin = u64::from_le_bytes(*b"---BEGIN");
    let (mut window, mut found) = (0, Mask::FALSE);
    for &byte in bytes.iter().take(4096) {
        window = window >> 8 | u64::from(byte) << 56;
        found |= Mask::equal(window, begin);
    }
    found.declassify()
}

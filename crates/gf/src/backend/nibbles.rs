//! Linear maps on bytes as two 16-entry tables, for back ends that can shuffle bytes.

/// A linear map's values on the 16 low nibbles, then on the 16 high nibbles.
pub(super) type NibbleTables = [[u64; 2]; 2];

/// For each bit j, the shuffle that puts image j (or 4 + j) at the table entries that have bit j.
pub(super) const TABLE_TERMS: [[u8; 32]; 4] = {
    let mut terms = [[0x80; 32]; 4];
    let mut i = 0;
    while i < 4 * 32 {
        let (j, entry) = (i / 32, i % 32);
        if entry >> j & 1 == 1 {
            terms[j][entry] = (j + entry / 16 * 4) as u8;
        }
        i += 1;
    }
    terms
};

//! Byte maps that depend linearly on a secret.

/// Four byte maps for each 16-bit selector, linear in the selector.
pub struct MapFamily {
    /// The maps of selector `1 << i`. Byte j of each word is that map's image of `1 << j`.
    pub(super) basis: [[u64; 4]; 16],
    /// For each map, half of the selector and row of the map: the GFNI matrix that gives that
    /// half's share of that row.
    #[cfg(target_arch = "x86_64")]
    #[allow(dead_code, reason = "only back ends with GFNI read it")]
    pub(super) rows: [[super::barrier::CacheLine; 2]; 4],
}

impl MapFamily {
    /// The family in which selector `1 << i` has the maps `basis[i]`, given as for
    /// [`Simd::byte_maps`](super::Simd::byte_maps).
    pub const fn new(basis: [[u64; 4]; 16]) -> Self {
        Self {
            basis,
            #[cfg(target_arch = "x86_64")]
            rows: {
                let mut rows = [[super::barrier::CacheLine([0; 8]); 2]; 4];
                let mut n = 0;
                while n < 16 * 4 * 64 {
                    let (i, map, column, row) = (n / 256, n / 64 % 4, n / 8 % 8, n % 8);
                    let bit = basis[i][map] >> (n % 64) & 1;
                    rows[map][i / 8].0[7 - row] |= bit << (8 * (7 - column) + i % 8);
                    n += 1;
                }
                rows
            },
        }
    }
}

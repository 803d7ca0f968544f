//! The table of parameter sets.

use core::convert::Infallible;

use crate::kem::Drankula;
use crate::params::Params;

codekem_kem::parameter_sets! {
    Params, Infallible, &[];

    /// DRANKULA with (m, n, k, λ) = (64, 63, 31, 3). **Insecure: for research only.**
    ///
    /// It was designed for 128 bits. Recovering a message is estimated at 2⁴⁵ to 2⁶³ operations,
    /// and recovering the key at 2⁴³.
    "drankula-128" Drankula128: Drankula<64> = (63, 31, 3);

    /// DRANKULA with (m, n, k, λ) = (96, 71, 35, 3). **Insecure: for research only.**
    ///
    /// It was designed for 192 bits. Recovering a message is estimated at 2⁵⁴ to 2⁷⁶ operations,
    /// and recovering the key at 2⁴⁵.
    "drankula-192" Drankula192: Drankula<96> = (71, 35, 3);

    /// DRANKULA with (m, n, k, λ) = (96, 96, 48, 4). **Insecure: for research only.**
    ///
    /// It was designed for 256 bits. Recovering a message is estimated at 2⁵⁹ to 2⁸⁴ operations,
    /// and recovering the key at 2⁵⁷.
    "drankula-256" Drankula256: Drankula<96> = (96, 48, 4);
}

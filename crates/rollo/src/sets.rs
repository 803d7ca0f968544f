//! The table of parameter sets.

use codekem_kem::Error;

use crate::code::Rollo;
use crate::params::{Family::*, Params, Version::*};

// The numbers are m, then n, d and r.
codekem_kem::parameter_sets! {
    Params, Error, &[];

    /// ROLLO-I-128 of 2019, for research.
    ///
    /// **Far below its label:** decoding takes 2^50 to 2^70.
    /// An unreviewed report claims to recover a key in seconds.
    /// The designers give a failure rate of 2^-30. **For one-time keys only.**
    "rollo-i-128-2019" RolloI128_2019: Rollo<79> = (I, V2019, 47, 6, 5);

    /// ROLLO-I-192 of 2019, for research.
    ///
    /// **Far below its label:** decoding takes 2^61 to 2^86.
    /// The designers give a failure rate of 2^-32. **For one-time keys only.**
    "rollo-i-192-2019" RolloI192_2019: Rollo<89> = (I, V2019, 53, 7, 6);

    /// ROLLO-I-256 of 2019, for research.
    ///
    /// **Far below its label:** decoding takes 2^128 to 2^158.
    /// The designers give a failure rate of 2^-42. **For one-time keys only.**
    "rollo-i-256-2019" RolloI256_2019: Rollo<113> = (I, V2019, 67, 8, 7);

    /// ROLLO-II-128 of 2019, for research.
    ///
    /// **Far below its label:** decoding takes 2^66 to 2^93.
    /// The designers give a failure rate of 2^-128.
    "rollo-ii-128-2019" RolloII128_2019: Rollo<83> = (II, V2019, 149, 8, 5);

    /// ROLLO-II-192 of 2019, for research.
    ///
    /// **Far below its label:** decoding takes 2^79 to 2^111.
    /// The designers give a failure rate of 2^-128.
    "rollo-ii-192-2019" RolloII192_2019: Rollo<107> = (II, V2019, 151, 8, 6);

    /// ROLLO-II-256 of 2019, for research.
    ///
    /// **Far below its label:** decoding takes 2^114 to 2^154.
    /// The designers give a failure rate of 2^-128.
    "rollo-ii-256-2019" RolloII256_2019: Rollo<127> = (II, V2019, 157, 8, 7);

    /// ROLLO-III-128 of 2019, for research.
    ///
    /// **Far below its label:** decoding takes 2^49 to 2^70.
    /// The designers give a failure rate of 2^-30. **For one-time keys only.**
    "rollo-iii-128-2019" RolloIII128_2019: Rollo<101> = (III, V2019, 47, 5, 6);

    /// ROLLO-III-192 of 2019, for research.
    ///
    /// **Far below its label:** decoding takes 2^63 to 2^88.
    /// The designers give a failure rate of 2^-36. **For one-time keys only.**
    "rollo-iii-192-2019" RolloIII192_2019: Rollo<107> = (III, V2019, 59, 6, 8);

    /// ROLLO-III-256 of 2019, for research.
    ///
    /// **Far below its label:** decoding takes 2^85 to 2^119.
    /// The designers give a failure rate of 2^-42. **For one-time keys only.**
    "rollo-iii-256-2019" RolloIII256_2019: Rollo<131> = (III, V2019, 67, 7, 8);

    /// ROLLO-I-128 of 2020, for research.
    ///
    /// Key recovery takes 2^157, and decoding 2^196 to 2^206.
    /// The designers give a failure rate of 2^-28. **For one-time keys only.**
    "rollo-i-128-2020" RolloI128_2020: Rollo<67> = (I, V2020, 83, 8, 7);

    /// ROLLO-I-192 of 2020, for research.
    ///
    /// **Below its label:** key recovery takes 2^180, and decoding 2^237 to 2^261.
    /// The designers give a failure rate of 2^-34. **For one-time keys only.**
    "rollo-i-192-2020" RolloI192_2020: Rollo<79> = (I, V2020, 97, 8, 8);

    /// ROLLO-I-256 of 2020, for research.
    ///
    /// Key recovery takes 2^269, and decoding 2^353 to 2^364.
    /// The designers give a failure rate of 2^-33. **For one-time keys only.**
    "rollo-i-256-2020" RolloI256_2020: Rollo<97> = (I, V2020, 113, 9, 9);

    /// ROLLO-II-128 of 2020, for research.
    ///
    /// **Below its label:** key recovery takes 2^103, and decoding 2^225 to 2^250.
    /// The designers give a failure rate of 2^-128.
    "rollo-ii-128-2020" RolloII128_2020: Rollo<83> = (II, V2020, 189, 8, 7);

    /// ROLLO-II-192 of 2020, for research.
    ///
    /// **Below its label:** key recovery takes 2^142, and decoding 2^259 to 2^311.
    /// The designers give a failure rate of 2^-128.
    "rollo-ii-192-2020" RolloII192_2020: Rollo<97> = (II, V2020, 193, 8, 8);

    /// ROLLO-II-256 of 2020, for research.
    ///
    /// **Below its label:** key recovery takes 2^173, and decoding 2^324 to 2^335.
    /// The designers give a failure rate of 2^-128.
    "rollo-ii-256-2020" RolloII256_2020: Rollo<97> = (II, V2020, 211, 9, 8);
}

//! The table of parameter sets.

use core::convert::Infallible;

use codekem_kem::scheme::Spelling;

use crate::operations::Hqc;
use crate::params::{CATEGORY_1, CATEGORY_3, CATEGORY_5, Params};
use crate::version::{V2023, V2026};

const fn without_year(theirs: &'static str, year: &'static str) -> Spelling {
    let note = "Names without a year are kept for FIPS 207, which may change the bytes. \
                Check which version your peer speaks, since a mismatch is silent";
    Spelling { theirs, ours: ["hqc-", year], note }
}

const SPELLINGS: &[Spelling] = &[
    without_year("hqc-", "-2026"),
    without_year("hqc-", "-2023"),
    without_year("hqc", "-2026"),
    without_year("hqc", "-2023"),
];

// The weights are those of x and y, and of r1, r2 and e.
codekem_kem::parameter_sets! {
    Params, Infallible, SPELLINGS;

    /// HQC-1 of the designers' version 5.1, which claims NIST's category 1.
    "hqc-1-2026" Hqc1_2026: Hqc = (&CATEGORY_1, V2026, [67, 76]), Decapsulate;
    /// HQC-3 of the designers' version 5.1, which claims NIST's category 3.
    "hqc-3-2026" Hqc3_2026: Hqc = (&CATEGORY_3, V2026, [101, 114]), Decapsulate;
    /// HQC-5 of the designers' version 5.1, which claims NIST's category 5.
    "hqc-5-2026" Hqc5_2026: Hqc = (&CATEGORY_5, V2026, [132, 150]), Decapsulate;

    /// HQC-128 of 2023, as in PQClean. It is for [existing peers](crate#versions) only.
    "hqc-128-2023" Hqc128_2023: Hqc = (&CATEGORY_1, V2023, [66, 75]);
    /// HQC-192 of 2023, as in PQClean. It is for [existing peers](crate#versions) only.
    "hqc-192-2023" Hqc192_2023: Hqc = (&CATEGORY_3, V2023, [100, 114]);
    /// HQC-256 of 2023, as in PQClean. It is for [existing peers](crate#versions) only.
    "hqc-256-2023" Hqc256_2023: Hqc = (&CATEGORY_5, V2023, [131, 149]);
}

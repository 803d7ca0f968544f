//! The table of parameter sets.

use core::convert::Infallible;

use codekem_kem::scheme::Spelling;

use crate::key_files::{HPQC, botan, botan_pc, iso, round_3};
use crate::operations::{Over4096, Over8192};
use crate::params::{Form::*, *};

const SPELLINGS: &[Spelling] = &[
    Spelling {
        theirs: "Classic-McEliece-",
        ours: ["mceliece", ""],
        note: "That is liboqs's spelling, which it has also used for round 3 (our `pc` and `pcf` \
               sets: ciphertexts 32 bytes longer) and round 2 (our `-round2` sets: secret keys 40 \
               bytes shorter too), so check the lengths",
    },
    Spelling {
        theirs: "ClassicMcEliece_",
        ours: ["mceliece", ""],
        note: "That is Botan's spelling",
    },
];

codekem_kem::parameter_sets! {
    Params, Infallible, SPELLINGS;

    /// Size 348864.
    "mceliece348864" Mceliece348864: Over4096 =
        (SIZE_348864, CURRENT, Systematic, &[botan(1), HPQC]), Decapsulate;
    /// Size 348864 with faster key generation.
    "mceliece348864f" Mceliece348864f: Over4096 =
        (SIZE_348864, CURRENT, SemiSystematic, &[botan(2), HPQC]), Decapsulate;
    /// Size 348864 with plaintext confirmation, as in round 3.
    "mceliece348864pc" Mceliece348864pc: Over4096 =
        (SIZE_348864, CONFIRMED, Systematic, &[round_3(1)]), Decapsulate;
    /// Size 348864 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece348864pcf" Mceliece348864pcf: Over4096 =
        (SIZE_348864, CONFIRMED, SemiSystematic, &[round_3(2)]), Decapsulate;
    /// Size 348864 in the formats of round 2, whose secret keys cannot be checked.
    "mceliece348864-round2" Mceliece348864Round2: Over4096 =
        (SIZE_348864, ROUND_2, Systematic, &[]);
    /// Size 348864 in the formats of round 2, and with faster key generation.
    "mceliece348864f-round2" Mceliece348864fRound2: Over4096 =
        (SIZE_348864, ROUND_2, SemiSystematic, &[]);

    /// Size 460896.
    "mceliece460896" Mceliece460896: Over8192 =
        (SIZE_460896, CURRENT, Systematic, &[iso(1), botan(3), HPQC]), Decapsulate;
    /// Size 460896 with faster key generation.
    "mceliece460896f" Mceliece460896f: Over8192 =
        (SIZE_460896, CURRENT, SemiSystematic, &[iso(2), botan(4), HPQC]), Decapsulate;
    /// Size 460896 with plaintext confirmation, as in round 3.
    "mceliece460896pc" Mceliece460896pc: Over8192 =
        (SIZE_460896, CONFIRMED, Systematic, &[iso(3), round_3(3)]), Decapsulate;
    /// Size 460896 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece460896pcf" Mceliece460896pcf: Over8192 =
        (SIZE_460896, CONFIRMED, SemiSystematic, &[iso(4), round_3(4)]), Decapsulate;
    /// Size 460896 in the formats of round 2, whose secret keys cannot be checked.
    "mceliece460896-round2" Mceliece460896Round2: Over8192 =
        (SIZE_460896, ROUND_2, Systematic, &[]);
    /// Size 460896 in the formats of round 2, and with faster key generation.
    "mceliece460896f-round2" Mceliece460896fRound2: Over8192 =
        (SIZE_460896, ROUND_2, SemiSystematic, &[]);

    /// Size 6688128.
    "mceliece6688128" Mceliece6688128: Over8192 =
        (SIZE_6688128, CURRENT, Systematic, &[iso(5), botan(5), HPQC]), Decapsulate;
    /// Size 6688128 with faster key generation.
    "mceliece6688128f" Mceliece6688128f: Over8192 =
        (SIZE_6688128, CURRENT, SemiSystematic, &[iso(6), botan(6), HPQC]), Decapsulate;
    /// Size 6688128 with plaintext confirmation, as in round 3.
    "mceliece6688128pc" Mceliece6688128pc: Over8192 =
        (SIZE_6688128, CONFIRMED, Systematic, &[iso(7), botan_pc(1), round_3(5)]), Decapsulate;
    /// Size 6688128 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece6688128pcf" Mceliece6688128pcf: Over8192 =
        (SIZE_6688128, CONFIRMED, SemiSystematic, &[iso(8), botan_pc(2), round_3(6)]), Decapsulate;
    /// Size 6688128 in the formats of round 2, whose secret keys cannot be checked.
    "mceliece6688128-round2" Mceliece6688128Round2: Over8192 =
        (SIZE_6688128, ROUND_2, Systematic, &[]);
    /// Size 6688128 in the formats of round 2, and with faster key generation.
    "mceliece6688128f-round2" Mceliece6688128fRound2: Over8192 =
        (SIZE_6688128, ROUND_2, SemiSystematic, &[]);

    /// Size 6960119.
    "mceliece6960119" Mceliece6960119: Over8192 =
        (SIZE_6960119, CURRENT, Systematic, &[iso(9), botan(7), HPQC]), TryDecapsulate;
    /// Size 6960119 with faster key generation.
    "mceliece6960119f" Mceliece6960119f: Over8192 =
        (SIZE_6960119, CURRENT, SemiSystematic, &[iso(10), botan(8), HPQC]), TryDecapsulate;
    /// Size 6960119 with plaintext confirmation, as in round 3.
    "mceliece6960119pc" Mceliece6960119pc: Over8192 =
        (SIZE_6960119, CONFIRMED, Systematic, &[iso(11), botan_pc(3), round_3(7)]), TryDecapsulate;
    /// Size 6960119 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece6960119pcf" Mceliece6960119pcf: Over8192 =
        (SIZE_6960119, CONFIRMED, SemiSystematic, &[iso(12), botan_pc(4), round_3(8)]),
        TryDecapsulate;
    /// Size 6960119 in the formats of round 2, whose secret keys cannot be checked.
    "mceliece6960119-round2" Mceliece6960119Round2: Over8192 =
        (SIZE_6960119, ROUND_2, Systematic, &[]);
    /// Size 6960119 in the formats of round 2, and with faster key generation.
    "mceliece6960119f-round2" Mceliece6960119fRound2: Over8192 =
        (SIZE_6960119, ROUND_2, SemiSystematic, &[]);

    /// Size 8192128.
    "mceliece8192128" Mceliece8192128: Over8192 =
        (SIZE_8192128, CURRENT, Systematic, &[iso(13), botan(9), HPQC]), Decapsulate;
    /// Size 8192128 with faster key generation.
    "mceliece8192128f" Mceliece8192128f: Over8192 =
        (SIZE_8192128, CURRENT, SemiSystematic, &[iso(14), botan(10), HPQC]), Decapsulate;
    /// Size 8192128 with plaintext confirmation, as in round 3.
    "mceliece8192128pc" Mceliece8192128pc: Over8192 =
        (SIZE_8192128, CONFIRMED, Systematic, &[iso(15), botan_pc(5), round_3(9)]), Decapsulate;
    /// Size 8192128 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece8192128pcf" Mceliece8192128pcf: Over8192 =
        (SIZE_8192128, CONFIRMED, SemiSystematic, &[iso(16), botan_pc(6), round_3(10)]),
        Decapsulate;
    /// Size 8192128 in the formats of round 2, whose secret keys cannot be checked.
    "mceliece8192128-round2" Mceliece8192128Round2: Over8192 =
        (SIZE_8192128, ROUND_2, Systematic, &[]);
    /// Size 8192128 in the formats of round 2, and with faster key generation.
    "mceliece8192128f-round2" Mceliece8192128fRound2: Over8192 =
        (SIZE_8192128, ROUND_2, SemiSystematic, &[]);
}

//! The table of parameter sets.

use core::convert::Infallible;

use codekem_kem::scheme::Spelling;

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
        (SIZE_348864, CURRENT, Systematic, None), Decapsulate;
    /// Size 348864 with faster key generation.
    "mceliece348864f" Mceliece348864f: Over4096 =
        (SIZE_348864, CURRENT, SemiSystematic, None), Decapsulate;
    /// Size 348864 with plaintext confirmation, as in round 3.
    "mceliece348864pc" Mceliece348864pc: Over4096 =
        (SIZE_348864, CONFIRMED, Systematic, None), Decapsulate;
    /// Size 348864 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece348864pcf" Mceliece348864pcf: Over4096 =
        (SIZE_348864, CONFIRMED, SemiSystematic, None), Decapsulate;
    /// Size 348864 in the formats of round 2, whose secret keys cannot be checked.
    "mceliece348864-round2" Mceliece348864Round2: Over4096 =
        (SIZE_348864, ROUND_2, Systematic, None);
    /// Size 348864 in the formats of round 2, and with faster key generation.
    "mceliece348864f-round2" Mceliece348864fRound2: Over4096 =
        (SIZE_348864, ROUND_2, SemiSystematic, None);

    /// Size 460896.
    "mceliece460896" Mceliece460896: Over8192 =
        (SIZE_460896, CURRENT, Systematic, Some("1.0.18033.2.2.6.1")), Decapsulate;
    /// Size 460896 with faster key generation.
    "mceliece460896f" Mceliece460896f: Over8192 =
        (SIZE_460896, CURRENT, SemiSystematic, Some("1.0.18033.2.2.6.2")), Decapsulate;
    /// Size 460896 with plaintext confirmation, as in round 3.
    "mceliece460896pc" Mceliece460896pc: Over8192 =
        (SIZE_460896, CONFIRMED, Systematic, Some("1.0.18033.2.2.6.3")), Decapsulate;
    /// Size 460896 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece460896pcf" Mceliece460896pcf: Over8192 =
        (SIZE_460896, CONFIRMED, SemiSystematic, Some("1.0.18033.2.2.6.4")), Decapsulate;
    /// Size 460896 in the formats of round 2, whose secret keys cannot be checked.
    "mceliece460896-round2" Mceliece460896Round2: Over8192 =
        (SIZE_460896, ROUND_2, Systematic, None);
    /// Size 460896 in the formats of round 2, and with faster key generation.
    "mceliece460896f-round2" Mceliece460896fRound2: Over8192 =
        (SIZE_460896, ROUND_2, SemiSystematic, None);

    /// Size 6688128.
    "mceliece6688128" Mceliece6688128: Over8192 =
        (SIZE_6688128, CURRENT, Systematic, Some("1.0.18033.2.2.6.5")), Decapsulate;
    /// Size 6688128 with faster key generation.
    "mceliece6688128f" Mceliece6688128f: Over8192 =
        (SIZE_6688128, CURRENT, SemiSystematic, Some("1.0.18033.2.2.6.6")), Decapsulate;
    /// Size 6688128 with plaintext confirmation, as in round 3.
    "mceliece6688128pc" Mceliece6688128pc: Over8192 =
        (SIZE_6688128, CONFIRMED, Systematic, Some("1.0.18033.2.2.6.7")), Decapsulate;
    /// Size 6688128 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece6688128pcf" Mceliece6688128pcf: Over8192 =
        (SIZE_6688128, CONFIRMED, SemiSystematic, Some("1.0.18033.2.2.6.8")), Decapsulate;
    /// Size 6688128 in the formats of round 2, whose secret keys cannot be checked.
    "mceliece6688128-round2" Mceliece6688128Round2: Over8192 =
        (SIZE_6688128, ROUND_2, Systematic, None);
    /// Size 6688128 in the formats of round 2, and with faster key generation.
    "mceliece6688128f-round2" Mceliece6688128fRound2: Over8192 =
        (SIZE_6688128, ROUND_2, SemiSystematic, None);

    /// Size 6960119.
    "mceliece6960119" Mceliece6960119: Over8192 =
        (SIZE_6960119, CURRENT, Systematic, Some("1.0.18033.2.2.6.9")), TryDecapsulate;
    /// Size 6960119 with faster key generation.
    "mceliece6960119f" Mceliece6960119f: Over8192 =
        (SIZE_6960119, CURRENT, SemiSystematic, Some("1.0.18033.2.2.6.10")), TryDecapsulate;
    /// Size 6960119 with plaintext confirmation, as in round 3.
    "mceliece6960119pc" Mceliece6960119pc: Over8192 =
        (SIZE_6960119, CONFIRMED, Systematic, Some("1.0.18033.2.2.6.11")), TryDecapsulate;
    /// Size 6960119 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece6960119pcf" Mceliece6960119pcf: Over8192 =
        (SIZE_6960119, CONFIRMED, SemiSystematic, Some("1.0.18033.2.2.6.12")), TryDecapsulate;
    /// Size 6960119 in the formats of round 2, whose secret keys cannot be checked.
    "mceliece6960119-round2" Mceliece6960119Round2: Over8192 =
        (SIZE_6960119, ROUND_2, Systematic, None);
    /// Size 6960119 in the formats of round 2, and with faster key generation.
    "mceliece6960119f-round2" Mceliece6960119fRound2: Over8192 =
        (SIZE_6960119, ROUND_2, SemiSystematic, None);

    /// Size 8192128.
    "mceliece8192128" Mceliece8192128: Over8192 =
        (SIZE_8192128, CURRENT, Systematic, Some("1.0.18033.2.2.6.13")), Decapsulate;
    /// Size 8192128 with faster key generation.
    "mceliece8192128f" Mceliece8192128f: Over8192 =
        (SIZE_8192128, CURRENT, SemiSystematic, Some("1.0.18033.2.2.6.14")), Decapsulate;
    /// Size 8192128 with plaintext confirmation, as in round 3.
    "mceliece8192128pc" Mceliece8192128pc: Over8192 =
        (SIZE_8192128, CONFIRMED, Systematic, Some("1.0.18033.2.2.6.15")), Decapsulate;
    /// Size 8192128 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece8192128pcf" Mceliece8192128pcf: Over8192 =
        (SIZE_8192128, CONFIRMED, SemiSystematic, Some("1.0.18033.2.2.6.16")), Decapsulate;
    /// Size 8192128 in the formats of round 2, whose secret keys cannot be checked.
    "mceliece8192128-round2" Mceliece8192128Round2: Over8192 =
        (SIZE_8192128, ROUND_2, Systematic, None);
    /// Size 8192128 in the formats of round 2, and with faster key generation.
    "mceliece8192128f-round2" Mceliece8192128fRound2: Over8192 =
        (SIZE_8192128, ROUND_2, SemiSystematic, None);
}

//! The table of parameter sets.

use crate::params::{Form::*, *};

codekem_kem::parameter_sets! {
    Params;

    /// Size 348864.
    "mceliece348864" Mceliece348864 = new(SIZE_348864, CURRENT, Systematic);
    /// Size 348864 with faster key generation.
    "mceliece348864f" Mceliece348864f = new(SIZE_348864, CURRENT, SemiSystematic);
    /// Size 348864 with plaintext confirmation, as in round 3.
    "mceliece348864pc" Mceliece348864pc = new(SIZE_348864, CONFIRMED, Systematic);
    /// Size 348864 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece348864pcf" Mceliece348864pcf = new(SIZE_348864, CONFIRMED, SemiSystematic);
    /// Size 348864 in the formats of round 2.
    "mceliece348864-round2" Mceliece348864Round2 = new(SIZE_348864, ROUND_2, Systematic);
    /// Size 348864 in the formats of round 2, and with faster key generation.
    "mceliece348864f-round2" Mceliece348864fRound2 = new(SIZE_348864, ROUND_2, SemiSystematic);

    /// Size 460896.
    "mceliece460896" Mceliece460896 = new(SIZE_460896, CURRENT, Systematic);
    /// Size 460896 with faster key generation.
    "mceliece460896f" Mceliece460896f = new(SIZE_460896, CURRENT, SemiSystematic);
    /// Size 460896 with plaintext confirmation, as in round 3.
    "mceliece460896pc" Mceliece460896pc = new(SIZE_460896, CONFIRMED, Systematic);
    /// Size 460896 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece460896pcf" Mceliece460896pcf = new(SIZE_460896, CONFIRMED, SemiSystematic);
    /// Size 460896 in the formats of round 2.
    "mceliece460896-round2" Mceliece460896Round2 = new(SIZE_460896, ROUND_2, Systematic);
    /// Size 460896 in the formats of round 2, and with faster key generation.
    "mceliece460896f-round2" Mceliece460896fRound2 = new(SIZE_460896, ROUND_2, SemiSystematic);

    /// Size 6688128.
    "mceliece6688128" Mceliece6688128 = new(SIZE_6688128, CURRENT, Systematic);
    /// Size 6688128 with faster key generation.
    "mceliece6688128f" Mceliece6688128f = new(SIZE_6688128, CURRENT, SemiSystematic);
    /// Size 6688128 with plaintext confirmation, as in round 3.
    "mceliece6688128pc" Mceliece6688128pc = new(SIZE_6688128, CONFIRMED, Systematic);
    /// Size 6688128 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece6688128pcf" Mceliece6688128pcf = new(SIZE_6688128, CONFIRMED, SemiSystematic);
    /// Size 6688128 in the formats of round 2.
    "mceliece6688128-round2" Mceliece6688128Round2 = new(SIZE_6688128, ROUND_2, Systematic);
    /// Size 6688128 in the formats of round 2, and with faster key generation.
    "mceliece6688128f-round2" Mceliece6688128fRound2 = new(SIZE_6688128, ROUND_2, SemiSystematic);

    /// Size 6960119.
    "mceliece6960119" Mceliece6960119 = new(SIZE_6960119, CURRENT, Systematic);
    /// Size 6960119 with faster key generation.
    "mceliece6960119f" Mceliece6960119f = new(SIZE_6960119, CURRENT, SemiSystematic);
    /// Size 6960119 with plaintext confirmation, as in round 3.
    "mceliece6960119pc" Mceliece6960119pc = new(SIZE_6960119, CONFIRMED, Systematic);
    /// Size 6960119 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece6960119pcf" Mceliece6960119pcf = new(SIZE_6960119, CONFIRMED, SemiSystematic);
    /// Size 6960119 in the formats of round 2.
    "mceliece6960119-round2" Mceliece6960119Round2 = new(SIZE_6960119, ROUND_2, Systematic);
    /// Size 6960119 in the formats of round 2, and with faster key generation.
    "mceliece6960119f-round2" Mceliece6960119fRound2 = new(SIZE_6960119, ROUND_2, SemiSystematic);

    /// Size 8192128.
    "mceliece8192128" Mceliece8192128 = new(SIZE_8192128, CURRENT, Systematic);
    /// Size 8192128 with faster key generation.
    "mceliece8192128f" Mceliece8192128f = new(SIZE_8192128, CURRENT, SemiSystematic);
    /// Size 8192128 with plaintext confirmation, as in round 3.
    "mceliece8192128pc" Mceliece8192128pc = new(SIZE_8192128, CONFIRMED, Systematic);
    /// Size 8192128 with plaintext confirmation, as in round 3, and with faster key generation.
    "mceliece8192128pcf" Mceliece8192128pcf = new(SIZE_8192128, CONFIRMED, SemiSystematic);
    /// Size 8192128 in the formats of round 2.
    "mceliece8192128-round2" Mceliece8192128Round2 = new(SIZE_8192128, ROUND_2, Systematic);
    /// Size 8192128 in the formats of round 2, and with faster key generation.
    "mceliece8192128f-round2" Mceliece8192128fRound2 = new(SIZE_8192128, ROUND_2, SemiSystematic);
}

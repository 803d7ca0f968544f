//! The methods and their names.

use core::fmt;

/// A way of finding roots. All give the same result.
///
/// The first three are constant-time. The others are those of Falko Strenzke's *Fast and Secure
/// Root Finding for Code-based Cryptosystems*; they use logarithm tables, and are for public
/// polynomials only.
///
/// ```
/// use codekem_rootfind::{Hybrid, Method};
///
/// assert_eq!(Method::default().to_string(), "additive-fft");
/// assert_eq!("dcmp-div-vartime".parse(), Ok(Method::DcmpDivVartime(None)));
/// let hybrid = Hybrid { a: 3, b: 19 };
/// assert_eq!("dcmp-div-vartime(3,19)".parse(), Ok(Method::DcmpDivVartime(Some(hybrid))));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// `additive-fft`: see [`ConstantTime::AdditiveFft`].
    #[default]
    AdditiveFft,
    /// `horner`: see [`ConstantTime::Horner`].
    Horner,
    /// `fedorenko-trifonov`: see [`ConstantTime::FedorenkoTrifonov`].
    FedorenkoTrifonov,
    /// `eval-vartime`: Horner's rule at each element of the support.
    EvalVartime,
    /// `eval-div-vartime`: the same, dividing out each root that it finds.
    EvalDivVartime,
    /// `bta-vartime`: Berlekamp's trace algorithm, whose cost grows with m rather than 2^m.
    BtaVartime,
    /// `btz2-vartime`: the trace algorithm, with a table for quadratic factors.
    Btz2Vartime,
    /// `dcmp-vartime`: Fedorenko and Trifonov's decomposition into affine polynomials.
    DcmpVartime,
    /// `dcmp-div-vartime`: the decomposition, dividing out roots until the degree is b.
    /// `None` means (2, 4).
    DcmpDivVartime(Option<Hybrid>),
    /// `dcmp-div-btz2-vartime`: the same, then `btz2-vartime` on the quotient of degree b.
    /// `None` means (2, 2), or `btz2-vartime` at once if the support has over 160 elements for each
    /// unit of degree.
    DcmpDivBtz2Vartime(Option<Hybrid>),
}

/// The parameters (a, b) of the two hybrid methods. Any values give the right roots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hybrid {
    /// The decomposition is redone whenever the roots found lower the degree by at least 5a, to a
    /// number of the form 5k + 4.
    pub a: u16,
    /// The degree at which division stops.
    pub b: u16,
}

/// A method whose branches, addresses and running time do not depend on the coefficients.
///
/// Code that handles secrets takes this type, so that it cannot be handed a variable-time
/// [`Method`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ConstantTime {
    /// Gao and Mateer's additive FFT: about log₂(t)/2 products for each element of the field.
    /// Up to m = 9, where the whole field fits one vector, it is Horner's rule.
    #[default]
    AdditiveFft,
    /// Horner's rule: t products for each element.
    Horner,
    /// Fedorenko and Trifonov's decomposition: about t/5 products for each element.
    FedorenkoTrifonov,
}

impl Method {
    /// Every method, with default parameters.
    pub const ALL: &[Self] = &[
        Self::AdditiveFft,
        Self::Horner,
        Self::FedorenkoTrifonov,
        Self::EvalVartime,
        Self::EvalDivVartime,
        Self::BtaVartime,
        Self::Btz2Vartime,
        Self::DcmpVartime,
        Self::DcmpDivVartime(None),
        Self::DcmpDivBtz2Vartime(None),
    ];

    /// The name, without parameters.
    pub fn name(self) -> &'static str {
        match self {
            Self::AdditiveFft => "additive-fft",
            Self::Horner => "horner",
            Self::FedorenkoTrifonov => "fedorenko-trifonov",
            Self::EvalVartime => "eval-vartime",
            Self::EvalDivVartime => "eval-div-vartime",
            Self::BtaVartime => "bta-vartime",
            Self::Btz2Vartime => "btz2-vartime",
            Self::DcmpVartime => "dcmp-vartime",
            Self::DcmpDivVartime(_) => "dcmp-div-vartime",
            Self::DcmpDivBtz2Vartime(_) => "dcmp-div-btz2-vartime",
        }
    }

    /// The same method as a [`ConstantTime`], if it is one.
    pub fn constant_time(self) -> Option<ConstantTime> {
        ConstantTime::ALL.iter().copied().find(|&method| self == method.into())
    }
}

impl ConstantTime {
    /// Every constant-time method.
    pub const ALL: &[Self] = &[Self::AdditiveFft, Self::Horner, Self::FedorenkoTrifonov];
}

impl From<ConstantTime> for Method {
    fn from(method: ConstantTime) -> Self {
        match method {
            ConstantTime::AdditiveFft => Self::AdditiveFft,
            ConstantTime::Horner => Self::Horner,
            ConstantTime::FedorenkoTrifonov => Self::FedorenkoTrifonov,
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DcmpDivVartime(Some(Hybrid { a, b }))
            | Self::DcmpDivBtz2Vartime(Some(Hybrid { a, b })) => {
                f.pad(&alloc::format!("{}({a},{b})", self.name()))
            }
            _ => f.pad(self.name()),
        }
    }
}

impl fmt::Display for ConstantTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Method::from(*self).fmt(f)
    }
}

//! From a name to an [`Algorithm`], or to the reason why there is none.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use codekem_kem::scheme::Info;

use super::Algorithm;

/// A name that is not that of an enabled parameter set.
///
/// Its message names the missing feature if there is one, and otherwise lists the enabled sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownAlgorithm {
    name: String,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    MissingFeature(&'static str),
    OnlyForResearch,
    NotAmong(&'static [Algorithm]),
}

/// How much of a bad name an error repeats. Every real name is shorter.
const SHOWN: usize = 40;

/// The features, and name prefixes, of the research schemes.
const RESEARCH: [&str; 2] = ["rollo", "drankula"];

fn research_family(name: &str) -> Option<&'static str> {
    let starts_with = |family: &&str| {
        name.get(..family.len()).is_some_and(|start| start.eq_ignore_ascii_case(family))
    };
    RESEARCH.into_iter().find(starts_with)
}

/// Looks among the `enabled` sets, and then among the `known` ones for a feature to suggest.
fn find(
    name: &str,
    enabled: &'static [Algorithm],
    known: &[&[Info]],
    otherwise: Option<Cause>,
) -> Result<Algorithm, UnknownAlgorithm> {
    enabled.iter().copied().find(|set| set.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let disabled =
            known.iter().copied().flatten().find(|set| set.name.eq_ignore_ascii_case(name));
        let cause = disabled.map(|set| Cause::MissingFeature(set.name)).or(otherwise);
        UnknownAlgorithm {
            name: name.chars().take(SHOWN).collect(),
            cause: cause.unwrap_or(Cause::NotAmong(enabled)),
        }
    })
}

#[cfg(any(feature = "codekem-rollo", feature = "codekem-drankula"))]
pub(crate) fn find_research(
    name: &str,
    enabled: &'static [Algorithm],
    known: &[&[Info]],
) -> Result<Algorithm, UnknownAlgorithm> {
    let is_compiled = |family: &&str| known.iter().any(|sets| sets[0].name.starts_with(family));
    find(
        name,
        enabled,
        known,
        research_family(name).filter(|family| !is_compiled(family)).map(Cause::MissingFeature),
    )
}

impl FromStr for Algorithm {
    type Err = UnknownAlgorithm;

    /// Finds an enabled Classic McEliece set. No name selects a research scheme.
    fn from_str(name: &str) -> Result<Self, UnknownAlgorithm> {
        find(
            name,
            Self::ALL,
            &[codekem_mceliece::ALL],
            research_family(name).map(|_| Cause::OnlyForResearch),
        )
    }
}

impl fmt::Display for UnknownAlgorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match self.cause {
            Cause::MissingFeature(feature) => {
                write!(f, "the parameter set {name:?} needs codekem's cargo feature `{feature}`")
            }
            Cause::OnlyForResearch => write!(
                f,
                "{name:?} names an insecure research scheme, which only `codekem::research` can select"
            ),
            Cause::NotAmong([]) => write!(f, "unknown parameter set {name:?}; none is enabled"),
            Cause::NotAmong([first, rest @ ..]) => {
                write!(f, "unknown parameter set {name:?}; the enabled ones are {first}")?;
                rest.iter().try_for_each(|set| write!(f, ", {set}"))
            }
        }
    }
}

impl core::error::Error for UnknownAlgorithm {}

//! From a name to an [`Algorithm`], or to the reason why there is none.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::algorithm::{Algorithm, Catalog, Listing};
use crate::scheme::table::Spelling;

/// A name that is not that of an enabled parameter set.
///
/// Its message names the missing feature, or our spelling of the name, or else the enabled sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownAlgorithm(String);

impl fmt::Display for UnknownAlgorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for UnknownAlgorithm {}

/// How much of a bad name an error repeats. Every real name is shorter.
const SHOWN: usize = 40;

impl<C: Catalog> Algorithm<C> {
    /// Finds an enabled set among those that are for `research`, or are not.
    #[doc(hidden)]
    pub fn find(name: &str, research: bool) -> Result<Self, UnknownAlgorithm> {
        let listings = C::FAMILIES.iter().filter(|listing| listing.research == research);
        let enabled =
            listings.flat_map(|listing| listing.family.enabled).map(|&row| Self::new(row));
        enabled.clone().find(|set| set.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let name: String = name.chars().take(SHOWN).collect();
            let known = C::FAMILIES.iter().find_map(|listing| listing.explain(&name, research));
            UnknownAlgorithm(known.unwrap_or_else(|| {
                match &Vec::from_iter(enabled.map(Self::name)).join(", ")[..] {
                    "" => format!("unknown parameter set {name:?}; none is enabled"),
                    list => format!("unknown parameter set {name:?}; the enabled ones are {list}"),
                }
            }))
        })
    }
}

impl Listing {
    /// Why `name` selects none of this family's sets, if it seems meant to.
    fn explain(&self, name: &str, research: bool) -> Option<String> {
        let lower = name.to_ascii_lowercase();
        let has_prefix = lower.starts_with(self.name);
        if self.research != research {
            return (self.research && has_prefix).then(|| {
                format!(
                    "{name:?} names an insecure research scheme, which only `codekem::research` can select"
                )
            });
        }
        let known = |name: &str| self.family.known.iter().map(|set| set.name).find(|&n| n == name);
        let absent = (has_prefix && self.family.known.is_empty()).then_some(self.name);
        if let Some(feature) = known(&lower).or(absent) {
            return Some(format!(
                "the parameter set {name:?} needs codekem's cargo feature `{feature}`"
            ));
        }
        self.family.spellings.iter().find_map(|Spelling { theirs, ours: [before, after], note }| {
            let ours = known(
                &[before, lower.strip_prefix(&theirs.to_ascii_lowercase())?, after].concat(),
            )?;
            Some(format!("unknown parameter set {name:?}; it may mean {ours}. {note}"))
        })
    }
}

impl<C: Catalog> FromStr for Algorithm<C> {
    type Err = UnknownAlgorithm;

    /// Finds an enabled set. No name selects a research scheme.
    fn from_str(name: &str) -> Result<Self, UnknownAlgorithm> {
        Self::find(name, false)
    }
}

//! A scheme's table of parameter sets.

use super::checks::Description;
use super::info::Info;
use super::operations::Scheme;

/// One enabled parameter set.
///
/// It points at two statics, so that the scheme's code is compiled in its own crate, and is linked
/// only by programs that reach the second.
#[derive(Clone, Copy)]
pub struct Row {
    /// The set's data.
    pub description: &'static Description,
    /// The set's code.
    pub scheme: &'static &'static dyn Scheme,
}

/// All the parameter sets of a scheme.
#[derive(Clone, Copy)]
pub struct Family {
    /// What each set declares, enabled or not.
    pub known: &'static [Info],
    /// The sets that features enable.
    pub enabled: &'static [Row],
    /// Other names that people try.
    pub spellings: &'static [Spelling],
}

impl Family {
    /// The family of a scheme that a build leaves out.
    pub const ABSENT: Self = Self { known: &[], enabled: &[], spellings: &[] };
}

/// A form of name that selects no set, and whose error gives our name.
#[derive(Clone, Copy)]
pub struct Spelling {
    /// How such a name starts, in any letter case.
    pub theirs: &'static str,
    /// What goes before and after the rest of it, to make our name.
    pub ours: [&'static str; 2],
    /// Whose spelling it is, and what to check before using our name.
    pub note: &'static str,
}

/// Declares a scheme's table of parameter sets, and defines its `FAMILY`.
///
/// The header names the type of the plain parameters, the error of decapsulation, and the
/// [`Spelling`]s. Each row is `"name" Marker: Bound = (arguments);`, which the cargo feature `name`
/// gates. `Bound::new("name", arguments)` must be a constant [`Scheme`] with a field `params`,
/// which has a field `info`. A row whose lengths `hybrid-array` knows may end in `, Decapsulate` or
/// `, TryDecapsulate`, to get the RustCrypto traits; the table's parent module must then call
/// [`rustcrypto!`](crate::rustcrypto!).
#[doc(hidden)]
#[macro_export]
macro_rules! parameter_sets {
    (
        $params:ty, $failure:ty, $spellings:expr;
        $($(#[$doc:meta])* $name:literal $marker:ident: $bound:ty = ($($arg:expr),*) $(, $mode:ident)?;)*
    ) => {
        $(
            $(#[$doc])*
            #[doc = ""]
            #[doc = concat!("The set `", $name, "`, behind the feature of that name.")]
            #[cfg(feature = $name)]
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $marker;

            #[cfg(feature = $name)]
            const _: () = {
                use $crate::scheme::{Description, Info, Row, Scheme};

                const VALUE: $bound = <$bound>::new($name, $($arg),*);
                static SET: $bound = VALUE;
                static SCHEME: &dyn Scheme = &SET;
                static DESCRIPTION: Description =
                    Description { info: &SET.params.info, family: &KNOWN, params: &SET.params };

                impl $crate::Kem for $marker {
                    type Params = $params;
                    type Failure = $failure;
                    type CiphertextBytes = [u8; VALUE.params.info.ciphertext_len];

                    const PARAMS: &'static $params = &SET.params;
                    const INFO: Info = VALUE.params.info;
                    const ROW: Row = Row { description: &DESCRIPTION, scheme: &SCHEME };
                }

                $($crate::rustcrypto!($marker, $mode);)?
            };
        )*

        // The caller's imports are in use even when no set is on.
        const _: Option<(&$params, &$failure)> = None;

        static KNOWN: [$crate::scheme::Info; [$($name),*].len()] =
            [$(<$bound>::new($name, $($arg),*).params.info),*];

        /// The scheme's parameter sets, for a table of families.
        #[doc(hidden)]
        pub const FAMILY: $crate::scheme::Family = $crate::scheme::Family {
            known: &KNOWN,
            enabled: &[$(#[cfg(feature = $name)] <$marker as $crate::Kem>::ROW),*],
            spellings: $spellings,
        };
    };
}

/// Defines a scheme's module `rustcrypto`, if the `kem` feature is on.
#[cfg(not(feature = "kem"))]
#[doc(hidden)]
#[macro_export]
macro_rules! rustcrypto {
    ($($row:tt)*) => {};
}

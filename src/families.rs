//! The table of families, from which come the schemes' modules, the lists of sets, and parsing.

/// Each line is a family's module and cargo feature, then its crate and that crate's own feature.
macro_rules! families {
    ($($group:ident { $($name:ident = $scheme:ident if $present:literal;)* })*) => {
        $(pub(crate) mod $group {$(
            #[cfg(feature = $present)]
            pub use $scheme as $name;
        )*})*

        #[cfg(feature = "alloc")]
        pub(crate) const LISTINGS: &[codekem_kem::named::Listing] = &[$($(
            codekem_kem::named::Listing {
                name: stringify!($name),
                research: matches!(stringify!($group).as_bytes(), b"research"),
                #[cfg(feature = $present)]
                family: $scheme::FAMILY,
                #[cfg(not(feature = $present))]
                family: codekem_kem::scheme::Family::ABSENT,
            },
        )*)*];
    };
}

families! {
    deployable {
        mceliece = codekem_mceliece if "codekem-mceliece";
        hqc = codekem_hqc if "codekem-hqc";
    }
    research {
        rollo = codekem_rollo if "codekem-rollo";
        drankula = codekem_drankula if "codekem-drankula";
    }
}

//! Conversion between the variants of an enum and their user-facing names.

/// The error returned when a string is not the name of any variant of the enum being parsed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of: {}", .expected_names.join(", "))]
pub struct UnknownNameError {
    pub(crate) expected_names: &'static [&'static str],
}

/// Implements `NAMES`, `name`, `Display` and a case-insensitive `FromStr` for an enum, given the
/// name of each variant. Serde uses the same names.
macro_rules! impl_enum_names {
    ($enum_type:ident { $($variant:ident = $name:literal),+ }) => {
        impl $enum_type {
            /// The names of all variants.
            pub const NAMES: &[&str] = &[$($name),+];

            /// Returns the name that `Display` prints and `FromStr` parses.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $enum_type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum_type {
            type Err = $crate::util::enum_names::UnknownNameError;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                [$(Self::$variant),+]
                    .into_iter()
                    .find(|variant| variant.name().eq_ignore_ascii_case(name))
                    .ok_or(Self::Err { expected_names: Self::NAMES })
            }
        }

        $crate::util::enum_names::impl_serde_as_string!($enum_type);
    };
}

/// With the `serde` feature, implements `Serialize` by `Display` and `Deserialize` by `FromStr`.
macro_rules! impl_serde_as_string {
    ($value_type:ident) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $value_type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $value_type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(|error| {
                    let type_name = stringify!($value_type);
                    serde::de::Error::custom(format_args!("invalid {type_name} {text:?}: {error}"))
                })
            }
        }
    };
}

pub(crate) use {impl_enum_names, impl_serde_as_string};

//! Declares a Rust struct and its [`Schema`] in one place, so that they cannot drift apart.

use bytemuck::Pod;

use super::decode;
use crate::{Arena, Field, FieldType, Role, Schema};

/// A struct that is laid out as its schema says. Made by [`component!`](crate::component),
/// [`resource!`](crate::resource), [`event!`](crate::event) and [`record!`](crate::record).
pub trait Record: Pod + Default {
    /// The declaration.
    fn schema() -> Schema;

    /// The struct as a row.
    fn words(&self) -> &[u32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// A row of this schema as the struct.
    #[inline]
    fn from_words(words: &[u32]) -> &Self {
        bytemuck::from_bytes(bytemuck::cast_slice(words))
    }
}

fn join_doc(lines: &[&str]) -> String {
    lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ")
}

impl Schema {
    #[doc(hidden)]
    pub fn declared(name: &str, doc: &[&str], role: Role, fields: Vec<Field>) -> Self {
        Self {
            name: name.to_owned(),
            doc: join_doc(doc),
            role,
            fields,
            persist: false,
            replicate: false,
            view_only: false,
            internal: false,
        }
    }
}

impl Field {
    #[doc(hidden)]
    pub fn declared<T: FieldType>(rust_name: &str, doc: &[&str], default: T) -> Self {
        let mut words = rust_name.trim_start_matches("r#").split('_');
        let mut name = words.next().unwrap_or_default().to_owned();
        for word in words {
            name += &(word[..1].to_uppercase() + &word[1..]);
        }
        let kind = T::kind();
        let default = decode(&kind, bytemuck::cast_slice(&[default]), &Arena::default());
        let doc = join_doc(doc);
        let (min, max, unit, read_only, world_point) = Default::default();
        Self { name, doc, kind, default, min, max, unit, read_only, world_point }
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! declare {
    (
        $role:ident
        $(#[doc = $doc:literal])*
        $vis:vis struct $name:ident $([$($flag:ident),*])? {$(
            $(#[doc = $field_doc:literal])*
            $field:ident: $type:ty = $default:expr $(=> $($option:ident($($value:expr),*)).+)?
        ),* $(,)?}
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, $crate::bytemuck::Pod, $crate::bytemuck::Zeroable)]
        #[bytemuck(crate = "trefoil_core::bytemuck")]
        #[repr(C, align(4))]
        $vis struct $name {
            $($(#[doc = $field_doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $crate::Record for $name {
            fn schema() -> $crate::Schema {
                let fields = vec![$(
                    $crate::Field::declared::<$type>(stringify!($field), &[$($field_doc),*], $default)
                        $($(.$option($($value),*))+)?,
                )*];
                let role = $crate::Role::$role;
                $crate::Schema {
                    $($($flag: true,)*)?
                    ..$crate::Schema::declared(stringify!($name), &[$($doc),*], role, fields)
                }
            }
        }
    };
}

/// Declares a component. Flags of [`Schema`] go in brackets; builder methods of [`Field`] follow
/// `=>`. Files and scripts see the field names in camel case.
///
/// ```text
/// component! {
///     /// Floats on water.
///     pub struct Buoy [persist, replicate] {
///         /// How deep it sits at rest.
///         rest_depth: f32 = 0.5 => min(0.0).unit("m"),
///     }
/// }
/// ```
#[macro_export]
macro_rules! component {
    ($($body:tt)*) => { $crate::declare! { Component $($body)* } };
}

/// Declares a resource, written as for [`component!`](crate::component).
#[macro_export]
macro_rules! resource {
    ($($body:tt)*) => { $crate::declare! { Resource $($body)* } };
}

/// Declares an event, written as for [`component!`](crate::component).
#[macro_export]
macro_rules! event {
    ($($body:tt)*) => { $crate::declare! { Event $($body)* } };
}

/// Declares the arguments or the result of a call, or the type of a field or of a list's items,
/// written as for [`component!`](crate::component).
#[macro_export]
macro_rules! record {
    ($(#[doc = $doc:literal])* $vis:vis struct $name:ident { $($fields:tt)* }) => {
        $crate::declare! { Record $(#[doc = $doc])* $vis struct $name { $($fields)* } }

        impl $crate::FieldType for $name {
            fn kind() -> $crate::Kind {
                $crate::Kind::Record { fields: <Self as $crate::Record>::schema().fields }
            }
        }
    };
}

/// Declares an enum for a [`Choice`](crate::Choice) field. Files and scripts see `ThirdPerson` as
/// `"thirdPerson"`.
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        $vis enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $crate::Options for $name {
            const ALL: &'static [(Self, &'static str)] =
                &[$((Self::$variant, stringify!($variant)),)+];
        }
    };
}

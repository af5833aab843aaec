//! The Rust types that a field can have. Each is plain data: any bits are a harmless value, since
//! scripts write rows in place.

use std::fmt;
use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3};

use crate::{EntityId, Kind};

/// A Rust type that is laid out as a [`Kind`] is.
pub trait FieldType: Pod {
    /// The kind that files and scripts see.
    fn kind() -> Kind;
}

/// A boolean field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Flag(u32);

impl Flag {
    /// False.
    pub const OFF: Self = Self(0);
    /// True.
    pub const ON: Self = Self(1);

    /// The value as a `bool`.
    #[inline]
    pub fn get(self) -> bool {
        self.0 != 0
    }
}

impl From<bool> for Flag {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

/// An sRGB colour, `0xRRGGBB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Color(pub u32);

/// A string in the world's [`Arena`](crate::Arena).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Text(pub(crate) u32);

impl Text {
    /// The empty string.
    pub const EMPTY: Self = Self(0);
}

/// The path of a project file, in the world's [`Arena`](crate::Arena).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Asset(pub Text);

impl Asset {
    /// No file.
    pub const NONE: Self = Self(Text::EMPTY);
}

/// A list in the world's [`Arena`](crate::Arena).
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct List<T>(u32, PhantomData<T>);

impl<T> List<T> {
    /// The empty list.
    pub const EMPTY: Self = Self::from_handle(0);

    pub(crate) const fn from_handle(handle: u32) -> Self {
        Self(handle, PhantomData)
    }

    pub(crate) fn handle(self) -> u32 {
        self.0
    }
}

/// An enum declared with [`choice!`](crate::choice).
pub trait Options: Copy + PartialEq + fmt::Debug + 'static {
    /// Every variant with its Rust name, in stored order.
    const ALL: &'static [(Self, &'static str)];
}

/// A field that holds one variant of `E`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Choice<E>(u32, PhantomData<E>);

impl<E: Options> Choice<E> {
    /// The variant.
    #[inline]
    pub fn get(self) -> E {
        E::ALL.get(self.0 as usize).unwrap_or(&E::ALL[0]).0
    }
}

impl<E: Options> From<E> for Choice<E> {
    fn from(value: E) -> Self {
        let index = E::ALL.iter().position(|&(option, _)| option == value);
        Self(index.unwrap_or_default() as u32, PhantomData)
    }
}

impl<E: Options> fmt::Debug for Choice<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// The derive would ask for `E: Pod`, which an enum is not and need not be.
#[allow(unsafe_code)]
mod choice_is_plain {
    use super::{Choice, Options, Pod, Zeroable};

    // SAFETY: `Choice` is transparent over a `u32`, and `get` accepts any value of it.
    unsafe impl<E: Options> Zeroable for Choice<E> {}
    // SAFETY: as above; no `E` is ever stored.
    unsafe impl<E: Options> Pod for Choice<E> {}
}

macro_rules! field_types {
    ($($type:ty => $kind:ident),*) => {$(
        impl FieldType for $type {
            fn kind() -> Kind {
                Kind::$kind
            }
        }
    )*};
}

field_types! {
    f32 => F32, i32 => I32, Flag => Bool, Vec2 => Vec2, Vec3 => Vec3, Quat => Quat,
    Color => Color, Text => Text, Asset => Asset, EntityId => Entity
}

impl<T: FieldType> FieldType for List<T> {
    fn kind() -> Kind {
        Kind::List { item: Box::new(T::kind()) }
    }
}

impl<E: Options> FieldType for Choice<E> {
    fn kind() -> Kind {
        let lower_first = |name: &str| name[..1].to_lowercase() + &name[1..];
        Kind::Enum { options: E::ALL.iter().map(|(_, name)| lower_first(name)).collect() }
    }
}

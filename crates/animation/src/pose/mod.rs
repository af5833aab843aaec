//! From a [`Recipe`] to matrices, in small jobs over borrowed buffers: sample, blend, place, bend.
//!
//! Never reads the world. Four nodes are worked on at once, with only the operations that IEEE 754
//! defines exactly, so the simulation can use the very pose that is drawn.

mod affine;
mod blend;
mod goals;
mod lanes;
mod poser;
mod recipe;
mod skeleton;
mod timeline;
mod track;

pub use goals::{Goal, Limb};
pub use poser::Poser;
pub use recipe::{Layer, Recipe, Sample};
pub use skeleton::{Mask, Skeleton};
pub use track::Track;

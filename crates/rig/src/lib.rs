//! What moves in a model, as plain data: its nodes, the joints that carry its vertices, its morphs
//! and its clips. The importer makes a [`Rig`], and the simulation and the framer read it.
//!
//! Every result has the same bits on every target.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod clip;
mod humanoid;
mod retarget;
mod rig;
mod space;

pub use clip::*;
pub use humanoid::*;
pub use retarget::*;
pub use rig::*;

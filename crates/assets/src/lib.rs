//! Cooks source models into a self-contained GLB for the presenter and compact data for the core.
//!
//! Never touches the file system: every byte comes through the caller's `read`. A file of any
//! content gives a cooked model or a diagnostic, never a panic.

mod accessor;
mod container;
mod cook;
mod extensions;
mod gltf;
mod hierarchy;
mod pack;
mod problem;
mod source;
mod surface;
mod textures;
mod weld;

pub use cook::{COOKER_VERSION, Cooked, cook};

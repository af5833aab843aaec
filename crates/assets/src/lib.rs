//! Cooks source models into a self-contained GLB for the presenter and compact data for the core,
//! and checks images and fonts, which are served as they are.
//!
//! Never touches the file system: every byte comes through the caller's `read`. A file of any
//! content gives a cooked model or a diagnostic, never a panic.

mod accessor;
pub mod advice;
mod container;
mod cook;
mod extensions;
mod fbx;
mod font;
mod format;
mod gltf;
mod hierarchy;
mod image;
pub mod media;
mod pack;
mod prepare;
mod problem;
pub mod scene;
mod settings;
mod source;
mod surface;
mod textures;
mod weld;

pub use self::image::check_image;
pub use cook::{COOKER_VERSION, Cooked, cook};
pub use font::check_font;
pub use settings::{ColliderKind, Settings};

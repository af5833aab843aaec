//! Cooks source models into a GLB for the presenter and compact data for the core, and
//! panoramas into light. Checks other images and fonts, which are served as they are.
//!
//! Never touches the file system: every byte comes through the caller's `read`. A file of any
//! content gives a cooked model or a diagnostic, never a panic.

pub mod advice;
mod cook;
mod cooked;
mod directions;
mod fbx;
mod font;
mod format;
mod gltf;
mod identify;
mod image;
mod limits;
pub mod media;
mod panorama;
mod prepare;
mod problem;
mod provenance;
pub mod report;
mod rigging;
pub mod scene;
mod settings;
mod slots;
mod source;
mod surface;
mod vertices;
mod weld;
mod write;

pub use self::image::check_image;
pub use cook::{COOKER_VERSION, Cooked, cook, cook_with, read_scene};
pub use cooked::{CookedGlb, ImageUse};
pub use font::check_font;
pub use panorama::{Panorama, cook_panorama};
pub use prepare::fits;
pub use provenance::Provenance;
pub use report::Report;
pub use settings::{ColliderKind, Cut, Settings};
pub use surface::Surface;
pub use write::write_glb;

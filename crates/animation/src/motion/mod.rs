//! What a clip does as a whole: where it travels, and when its feet fall.

mod footfall;
mod root;
mod tracing;

pub use footfall::{Footfall, footfall};
pub use root::{RootPath, Travel};
pub(crate) use tracing::rotation_of;

//! Picking, gizmos and overlays for the editor's view of a world. It only reads the world, so it
//! serves a level and a paused game alike, and what a gesture comes to is a list of commands.
//!
//! Places on the screen are in CSS pixels from the picture's top left corner.

mod edits;
mod framing;
mod gizmo;
mod landing;
mod lens;
mod lookout;
mod overlay;
mod picking;
mod recipes;
mod request;
mod solid;
mod survey;
mod viewport;

pub use gizmo::{Handle, Keys, Space, Tool, Tools};
pub use lookout::Lookout;
pub use overlay::Layers;
pub use recipes::Recipe;
pub use request::Request;
pub use viewport::{Staged, Viewport};

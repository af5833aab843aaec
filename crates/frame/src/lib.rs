//! What things look like, and the work of turning a world into a frame: interpolation, culling and
//! batching, written into flat buffers for a presenter to draw.
//!
//! The components are simulation data. The [`Framer`] is not: it only reads the world, and nothing
//! that it does reaches a hash or a snapshot.

mod batches;
mod components;
mod fidelity;
mod flats;
mod frame;
mod framer;
mod framing;
mod index;
mod lens;
mod light;
mod meshes;
mod motion;
mod pages;
mod palettes;
pub mod post;
mod rooms;
mod scenery;
mod shadows;
mod sight;
mod things;
mod unchecked;
mod view;
mod volume;

pub use batches::Batches;
pub use components::*;
pub use fidelity::Fidelity;
pub use flats::*;
pub use frame::*;
pub use framer::Framer;
pub use framing::{Framed, Framing};
pub use light::*;
pub use meshes::*;
pub use pages::{PAGE_ROWS, Pages};
pub use palettes::{PALETTE_LINE_TEXELS, Palettes, Texel};
pub use rooms::{Portal, Room};
pub use scenery::{Scenery, environment_of, sun_of};
pub use shadows::{Cascade, MAX_CASCADES, Shadows};

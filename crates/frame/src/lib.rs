//! What things look like, and the work of turning a world into a frame: interpolation, culling and
//! batching, written into flat buffers for a presenter to draw.
//!
//! The components are simulation data. The [`Framer`] is not: it only reads the world, and nothing
//! that it does reaches a hash or a snapshot.

mod components;
mod flats;
mod frame;
mod framer;
mod framing;
mod index;
mod lamps;
mod meshes;
mod motion;
mod pages;
mod palettes;
mod scenery;
mod shadow;
mod things;
mod unchecked;
mod view;
mod volume;

pub use components::*;
pub use flats::*;
pub use frame::*;
pub use framer::Framer;
pub use framing::{Framed, Framing};
pub use meshes::*;
pub use pages::{PAGE_ROWS, Pages};
pub use palettes::{PALETTE_LINE_TEXELS, Palettes, Texel};
pub use scenery::{environment_of, sun_of};

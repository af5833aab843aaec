//! Culls the world and fills the buffers that a presenter draws.

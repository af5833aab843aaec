//! The framer, tested through small worlds and a presenter that draws nothing.

mod animation;
mod culling;
mod flats;
mod framing;
mod geometry;
mod levels;
mod lights;
mod motion;
mod rooms;
mod shadows;
mod stage;
mod things;
mod views;

//! Scripts from TypeScript text to what they do in a running game. `cargo xtask bundle --sdk`
//! makes the `sdk.js` that these tests read.

mod animation;
mod api;
mod cameras;
mod compiler;
mod debug;
mod drawing;
mod failures;
mod language;
mod maths;
mod packages;
mod play;
mod reference;
mod schemas;
mod state;
mod time;
mod types;
mod view;
mod world;

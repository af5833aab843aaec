//! Scripts from TypeScript text to what they do in a running game. `cargo xtask bundle --sdk`
//! makes the `sdk.js` that these tests read.

mod api;
mod compiler;
mod failures;
mod language;
mod play;
mod state;
mod types;

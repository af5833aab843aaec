//! What only the editor's page calls. Like the rest of this crate, it only binds.

mod preview;

/// What the editor keeps beside the game on its stage.
#[derive(Default)]
pub struct Desk {}

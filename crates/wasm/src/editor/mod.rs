//! What only the editor's page calls. Like the rest of this crate, it only binds.

mod animation;
mod inspector;
mod play;
mod preview;
mod stage;
mod tree;
mod viewport;

/// What the editor keeps beside the game on its stage.
#[derive(Default)]
pub struct Desk {
    /// The open files. It says which is shown, and whether a game is in play.
    stage: trefoil_replica::Stage,
    viewport: trefoil_viewport::Viewport,
    play: play::Play,
}

//! A game in play in the editor: edits by hand, going back and forth in time, and what can be kept
//! when it stops. All that changes the game goes through the engine's log, so its replay is whole.
//!
//! It reads no clock and no file. A [`Session`] sits beside an engine that its host owns.

mod hand;
mod keep;
mod labels;
mod output;
mod preview;
mod profile;
mod session;
mod timeline;

pub use hand::Sources;
pub use keep::{Change, Leftovers};
pub use output::Said;
pub use profile::{Cost, Profile};
pub use session::{Session, Status, Way};
pub use timeline::{MAX_TIMELINE_BYTES, Mark, MarkKind};

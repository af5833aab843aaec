//! Quality tiers: what each asks of the picture, and which of them a player gets.
//!
//! Nothing here knows of a world, so no tier can change a simulation. It reads no clock and no
//! graphics card either: the page tells it of both.

mod bundle;
mod chooser;
pub mod overrides;
mod probe;
mod tier;
mod tuner;

pub use bundle::{Antialias, Bundle};
pub use chooser::{AUTO, Chooser, Reason};
pub use probe::probe;
pub use tier::Tier;
pub use tuner::{Tuner, Verdict};

//! Assembles the plugins behind the one API that both hosts bind. All that comes from outside
//! enters through one tick-stamped log, which is why any run can be replayed.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod bridge;
pub mod definitions;
mod engine;
mod envelope;
mod fingerprint;
mod fork;
mod game;
mod levels;
mod log;
mod parts;
mod plugins;
mod recording;
mod replay;
mod revisit;
mod saves;
mod screens;
mod snapshot;
mod streaming;

pub use engine::{Engine, Part, Step};
pub use game::{Game, ScriptSystem, Scripts};
pub use log::Edit;
pub use parts::{Module, Whole, texts};
pub use plugins::registry;
pub use recording::Recording;
pub use replay::{Difference, Divergence};
pub use revisit::Checkpoint;
pub use streaming::lay_out;
pub use trefoil_stream::sublevel_paths;

//! The operations on running games. A game stands still between calls: it has no thread and no
//! clock, and ticks only inside a step.

mod compare;
mod console;
mod events;
mod expression;
mod fork;
mod frame;
mod input;
mod inspect;
mod orders;
mod path;
mod run;
mod runs;
mod screens;
mod start;
mod step;
mod trace;
mod who;

pub use self::frame::{CaptureFrame, capture};
pub use self::inspect::{CaptureState, GetConsole, GetPerf, frame_cost, perf};
pub use self::orders::MAX_TICKS;
pub use self::run::{Origin, Run};
pub use self::runs::Runs;
pub use self::start::Start;
pub use self::step::Step;

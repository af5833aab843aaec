//! The operations that prove a game: types, tests, playtests, and the report that has them all.
//! Last comes publishing it.

mod publish;
mod report;
mod suites;
mod verify;

pub use self::publish::Publish;
pub use self::report::{Evidence, Gate, Verdict};
pub use self::suites::{RunTests, Typecheck};
pub use self::verify::Verify;

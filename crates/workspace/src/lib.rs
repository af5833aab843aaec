//! A project on disk: building, checking, formatting and watching it. Native only.
//!
//! Reads nothing outside the project's folder and never alters an asset. What it generates goes
//! under `.trefoil/`, which is always safe to delete.
//!
//! Functions that compile scripts take `sdk`, the text of the script API's bundle.

mod build;
mod cache;
pub mod code;
mod folder;
mod format;
mod generated;
mod kind;
mod missing;
mod parallel;
mod rules;
mod save;
mod scripts;
mod store;
mod strays;
mod three;
mod tree;
mod watch;

pub use build::{Build, Checked, build, check, locate};
pub use cache::{Analysis, Person};
pub use folder::{Folder, MAX_FILE_BYTES};
pub use format::{Formatted, format};
pub use rules::check_setting;
pub use save::save;
pub use scripts::registry;
pub use three::write_three_types;
pub use tree::MAX_SOURCE_BYTES;
pub use watch::{Watcher, watch};

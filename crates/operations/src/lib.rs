//! What can be done to a project and to its game. Each operation is declared once, as the record of
//! its arguments, and reaches every caller through [`Session::call`].
//!
//! Operations on the project run in the process that owns it. Those on a running game run in the
//! caller's own process, from the project's files. Nothing here prints, or knows a protocol.

mod access;
mod activity;
mod arguments;
mod budget;
pub mod code;
mod desk;
mod link;
mod operation;
mod play;
mod project;
mod prove;
mod reply;
mod session;

pub use access::Access;
pub use activity::{AgentCall, Progress};
pub use link::{Follower, News};
pub use operation::{OPERATIONS, Operation};
pub use project::asset_fields;
pub use prove::{Evidence, Gate, Verdict, Verify};
pub use reply::Reply;
pub use session::Session;
pub use trefoil_publish::{OWN_FOLDER as PUBLISHED_FOLDER, OWN_ZIP as PUBLISHED_ZIP};

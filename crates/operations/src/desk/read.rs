//! A file whole and exact, for a tool that keeps a copy of it.

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_workspace::{Caller, Workspace};

use crate::operation::OnProject;
use crate::reply::{Answer, Reply};

/// Reads all of a text file, with any byte-order mark, and gives the hash by which the journal knows
/// this version of it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadVersion {
    path: String,
}

impl OnProject for ReadVersion {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let (text, hash) = project.read_version(caller, &self.path)?;
        Ok(Reply::new().field("hash", format!("{hash:016x}")).text(text))
    }
}

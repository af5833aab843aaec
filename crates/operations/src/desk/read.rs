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

/// Parses a level or a prefab that is about to be edited, so that its first edit is as quick as any.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PrepareScene {
    path: String,
}

impl OnProject for PrepareScene {
    fn run(self, project: &mut Workspace, _: &Caller) -> Answer {
        project.prepare_scene(&self.path).map(|()| Reply::new())
    }
}

impl OnProject for ReadVersion {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let (text, hash) = project.read_version(caller, &self.path)?;
        Ok(Reply::new().field("hash", format!("{hash:016x}")).text(text))
    }
}

//! Screens, text, the mixer and their kin, as the editor's panels change them.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use trefoil_workspace::{Caller, Refusal, Workspace};

use crate::code;
use crate::operation::OnProject;
use crate::project::outcome;
use crate::reply::Answer;

/// Changes a definition file, or makes it, as one step that can be undone.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AmendDefinition {
    path: String,
    /// What the history calls the change.
    name: String,
    /// Each is {"op":"set"|"insert","at","value"}, {"op":"remove","at"} or {"op":"move","at","to"},
    /// with JSON pointers for places.
    amendments: Vec<Value>,
}

impl OnProject for AmendDefinition {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let amendments = serde_json::from_value(self.amendments.into()).map_err(|error| {
            let cause = format!("An amendment cannot be read: {error}.");
            Refusal::new(code::ARGUMENT, cause, "See the operation's schema.")
        })?;
        Ok(outcome(&project.amend_definition(caller, &self.path, &self.name, amendments)?, caller))
    }
}

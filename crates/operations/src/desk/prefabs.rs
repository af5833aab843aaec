//! Making, applying to and unpacking prefabs.

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_document::Overrides;
use trefoil_workspace::{Caller, Refusal, Workspace};

use crate::code;
use crate::operation::OnProject;
use crate::project::outcome;
use crate::reply::Answer;

/// Makes a prefab of entities and their descendants, and puts an instance in their place. Gives
/// its `id`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MakePrefab {
    /// The level or prefab that has them.
    scene: String,
    /// Their ids. Several get a new root.
    entities: Vec<String>,
    /// The new file, such as "prefabs/lamp.prefab.json".
    path: String,
}

impl OnProject for MakePrefab {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let (id, done) = project.make_prefab(caller, &self.scene, &self.entities, &self.path)?;
        Ok(outcome(&done, caller).field("id", id))
    }
}

/// Moves an instance's overrides into its prefab. The root's Transform stays, unless `component`
/// names it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ApplyOverrides {
    /// The level or prefab that has the instance.
    scene: String,
    /// An instance, whose children count too unless there is a `component`; or "instance/child".
    entity: String,
    /// Only this component.
    component: Option<String>,
    /// Only this field of it.
    field: Option<String>,
}

impl OnProject for ApplyOverrides {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let (component, field) = (self.component.as_deref(), self.field.as_deref());
        if component.is_none() && field.is_some() {
            let cause = "There is a \"field\" and no \"component\".";
            return Err(Refusal::new(code::ARGUMENT, cause, "Name the field's component."));
        }
        let which = Overrides { entity: &self.entity, component, field };
        Ok(outcome(&project.apply_overrides(caller, &self.scene, which)?, caller))
    }
}

/// Replaces an instance with the entities of its prefab, which keep their ids.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnpackPrefab {
    /// The level or prefab that has the instance.
    scene: String,
    /// The instance's id.
    entity: String,
}

impl OnProject for UnpackPrefab {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        Ok(outcome(&project.unpack_prefab(caller, &self.scene, &self.entity)?, caller))
    }
}

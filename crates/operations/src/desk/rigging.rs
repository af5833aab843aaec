//! The import settings that the Animation panel edits: clips, and the humanoid map.

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_workspace::{Caller, Choice, Workspace, rigged, rigging};

use crate::Session;
use crate::operation::{InSession, OnProject};
use crate::project::outcome;
use crate::reply::{Answer, Reply};

/// Says which of some models have a skeleton or clips. It cooks those that are not in the cache.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListRigs {
    paths: Vec<String>,
}

/// A model's clips as parts of its takes, and the node of each bone of its humanoid map.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadRig {
    path: String,
}

/// Makes a clip a part of a take, in the model's import settings.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CutClip {
    path: String,
    name: String,
    /// Refuses a name that a clip has already.
    #[serde(default)]
    is_new: bool,
    take: String,
    /// In seconds of the take.
    start: f64,
    end: f64,
}

/// Takes back a trim, or deletes a clip that was made of a part of a take.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UncutClip {
    path: String,
    name: String,
}

/// Chooses the node of a humanoid bone, in the model's import settings.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MapBone {
    path: String,
    /// Without it, every bone goes back to the importer's guess.
    bone: Option<String>,
    /// "" leaves the bone out. Without it, the bone goes back to the importer's guess.
    node: Option<String>,
}

impl InSession for ListRigs {
    fn run(self, session: &mut Session) -> Answer {
        Ok(Reply::new().field("models", rigged(session.root(), &self.paths)))
    }
}

impl InSession for ReadRig {
    fn run(self, session: &mut Session) -> Answer {
        Ok(Reply::new().field("rigging", rigging(session.root(), &self.path)?))
    }
}

impl OnProject for CutClip {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let Self { path, name, is_new, take, start, end } = self;
        Ok(outcome(&project.cut_clip(caller, &path, (&name, is_new), &take, [start, end])?, caller))
    }
}

impl OnProject for UncutClip {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        Ok(outcome(&project.uncut_clip(caller, &self.path, &self.name)?, caller))
    }
}

impl OnProject for MapBone {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let choice = match self.node.as_deref() {
            None => Choice::Guess,
            Some("") => Choice::Nothing,
            Some(node) => Choice::Node(node),
        };
        let done = match &self.bone {
            Some(bone) => project.map_bone(caller, &self.path, bone, choice),
            None => project.unmap_bones(caller, &self.path),
        };
        Ok(outcome(&done?, caller))
    }
}

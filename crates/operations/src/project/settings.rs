//! `project.json`, and the lie of the project.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use trefoil_core::InputMap;
use trefoil_workspace::{Caller, Settings, Workspace};

use super::outcome;
use crate::operation::OnProject;
use crate::reply::{Answer, Reply};

/// How many files of each sort are named.
const MOST_LISTED: usize = 40;

/// Start here: the project's settings, input actions, levels, prefabs, scripts and tests, and what
/// you are trusted with.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetSettings {}

/// Changes project.json. What is left out stays.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct SetSettings {
    name: Option<String>,
    note: Option<String>,
    start_level: Option<String>,
    /// Merged into the input map; null removes. Such as {"game":{"actions":{"fire":["KeyF"]}}}.
    input: Option<Map<String, Value>>,
    /// Merged into the tiers likewise. Such as {"low":{"bloom":true}}.
    quality: Option<Map<String, Value>>,
}

impl OnProject for GetSettings {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let settings = project.project()?;
        let map =
            settings.input.as_ref().and_then(|it| InputMap::from_json(it).ok()).unwrap_or_default();
        let mut reply = Reply::new()
            .field("name", &settings.name)
            .some("note", &settings.note)
            .field("startLevel", &settings.start_level)
            .some("input", &settings.input)
            .some("quality", &settings.quality)
            .field("actions", map.actions());
        let sorts = [
            ("levels", "", ".level.json"),
            ("prefabs", "", ".prefab.json"),
            ("scripts", "scripts/", ".ts"),
            ("ui", "ui/", ".json"),
            ("audio", "audio/", ".json"),
            ("tests", "tests/", ".ts"),
            ("docs", "", ".md"),
        ];
        for (sort, start, end) in sorts {
            let mut paths = project
                .files()
                .filter(|it| it.starts_with(start) && it.ends_with(end))
                .map(str::to_owned);
            let mut listed = Vec::from_iter(paths.by_ref().take(MOST_LISTED));
            listed.extend(
                Some(paths.count()).filter(|&more| more > 0).map(|more| format!("… {more} more")),
            );
            reply = reply.some(sort, listed);
        }
        let assets = project.files().filter(|path| path.starts_with("assets/")).count();
        Ok(reply
            .field("assets", assets)
            .some("trust", &caller.trust)
            .field("waitingForReview", project.waiting().len()))
    }
}

impl OnProject for SetSettings {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let Self { name, note, start_level, input, quality } = self;
        let settings = Settings { name, note, start_level, input, quality };
        Ok(outcome(&project.edit_settings(caller, settings)?, caller))
    }
}

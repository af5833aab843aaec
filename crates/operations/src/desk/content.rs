//! Looking at, importing, moving and deleting the project's files.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use trefoil_workspace::{
    Caller, Edge, Import, Workspace, describe_asset, graph, likeness, warm_up_all,
};

use crate::Session;
use crate::operation::{InSession, OnProject, Warmed};
use crate::project::{asset_fields, outcome};
use crate::reply::{Answer, Reply};

/// Imports files and folders as one change, as `trefoil assets import` does. Gives `assets`,
/// `failures` and `skipped`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ImportAll {
    /// Absolute, or in the project: those are analysed, and given settings, where they are.
    sources: Vec<String>,
    /// What the change is called.
    name: Option<String>,
    /// A folder under assets/.
    #[serde(default)]
    to: String,
    /// The kinds of suggestion to accept.
    #[serde(default)]
    accept: Vec<String>,
    /// Import settings for each source.
    #[serde(default)]
    set: Map<String, Value>,
    /// Update files that were imported before.
    #[serde(default)]
    replace: bool,
    #[serde(default)]
    dry_run: bool,
}

impl ImportAll {
    fn request(self) -> (Option<String>, Import) {
        let Self { sources, name, to, accept, set, replace, dry_run } = self;
        let sources = sources.into_iter().map(Into::into).collect();
        (name, Import { sources, project: None, to, dry_run, replace, accept, set })
    }
}

impl Warmed for ImportAll {
    fn warm_up(self, root: &Path) {
        warm_up_all(root, self.request().1);
    }
}

impl OnProject for ImportAll {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let (name, how) = self.request();
        let (imported, done) =
            project.import_all(caller, name.as_deref().unwrap_or("Import"), &how)?;
        let failures = (imported.failures.iter())
            .map(|it| json!({ "source": it.source.to_string_lossy(), "errors": it.errors }));
        let skipped = (imported.skipped.iter())
            .map(|it| json!({ "source": it.source.to_string_lossy(), "reason": it.reason }));
        let reply =
            done.map_or_else(|| Reply::new().field("status", "dryRun"), |it| outcome(&it, caller));
        Ok(reply
            .field("assets", Vec::from_iter(imported.assets.iter().map(asset_fields)))
            .field("failures", Vec::from_iter(failures))
            .field("skipped", Vec::from_iter(skipped)))
    }
}

/// Says what an asset of the project is, as an import does, and gives a model's `settings`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DescribeAsset {
    /// A model, an image, a sound or a font.
    path: String,
}

impl InSession for DescribeAsset {
    fn run(self, session: &mut Session) -> Answer {
        let (asset, settings) = describe_asset(session.root(), &self.path)?;
        Ok(Reply::new().field("asset", asset_fields(&asset)).some("settings", settings))
    }
}

/// Writes import settings into the file beside a model, or the provenance of any asset. Unlike an import, it makes no prefab.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Configure {
    /// The asset.
    path: String,
    /// The settings, such as {"scale":0.01}.
    set: Map<String, Value>,
}

impl OnProject for Configure {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let keys = Vec::from_iter(self.set.keys().map(String::as_str)).join(", ");
        let name = format!("Set {keys} of {}", self.path);
        let done = project.edit_import_settings(caller, &self.path, &name, |own| {
            own.extend(self.set);
            Ok(())
        })?;
        Ok(outcome(&done, caller))
    }
}

/// Gives the `entities` that show a model or a prefab, and a `hash` that changes with its look.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetLikeness {
    /// A model, a prefab or an image.
    path: String,
}

impl InSession for GetLikeness {
    fn run(self, session: &mut Session) -> Answer {
        let likeness = likeness(session.root(), &session.sdk, &self.path)?;
        let reply = Reply::new().field("hash", format!("{:016x}", likeness.hash));
        Ok(reply.field("entities", likeness.entities))
    }
}

/// Lists what a file or a folder `uses` directly, what it is `usedBy`, and what it is `missing`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dependencies {
    /// Its path in the project.
    path: String,
}

impl InSession for Dependencies {
    fn run(self, session: &mut Session) -> Answer {
        let (root, graph) = (session.root(), graph(session.root())?);
        let around = graph.around(root, &root.join(&self.path).to_string_lossy())?;
        let leaves = |edge: &&Edge| around.holds(&edge.from) && !around.holds(&edge.to);
        let enters = |edge: &&Edge| around.holds(&edge.to) && !around.holds(&edge.from);
        let missing = graph.missing.iter().filter(|edge| around.holds(&edge.from));
        Ok(Reply::new()
            .field("uses", Vec::from_iter(graph.edges.iter().filter(leaves)))
            .field("usedBy", Vec::from_iter(graph.edges.iter().filter(enters)))
            .field("missing", Vec::from_iter(missing)))
    }
}

/// Moves or renames an asset, a level, a prefab or a folder, and rewrites the `references` to it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveFile {
    /// Its path in the project.
    from: String,
    /// Its new path, or a folder that ends in a slash.
    to: String,
}

impl OnProject for MoveFile {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let (references, done) = project.move_file(caller, &self.from, &self.to)?;
        Ok(outcome(&done, caller).field("references", references))
    }
}

/// Deletes files and folders, with the settings and sidecars that only they need. A dry run gives
/// those `paths`, and what they are `usedBy`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct DeleteFiles {
    /// Their paths in the project.
    paths: Vec<String>,
    #[serde(default)]
    dry_run: bool,
}

impl OnProject for DeleteFiles {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        if !self.dry_run {
            return Ok(outcome(&project.delete_files(caller, &self.paths)?, caller));
        }
        let plan = project.plan_deletion(&self.paths)?;
        let reply = Reply::new().field("status", "dryRun");
        Ok(reply.field("paths", plan.files).field("usedBy", plan.used_by))
    }
}

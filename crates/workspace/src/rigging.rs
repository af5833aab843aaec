//! What import settings make of a model's clips and bones. It is told by cooking the model, never
//! by reasoning about the settings.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};
use trefoil_assets::{Cut, Settings};
use trefoil_core::Diagnostic;
use trefoil_rig::{Bone, Rig, SharedRig};

use crate::cache::Cache;
use crate::folder::Folder;
use crate::kind::{AssetKind, file_of};
use crate::rules::Rules;
use crate::tree::Tree;

/// The importer's warnings about these settings.
const MISFITS: [&str; 2] = ["T0416", "T0476"];

/// A model's clips and humanoid map, beside what it would have with no settings for them.
#[derive(Debug, Serialize)]
pub struct Rigging {
    clips: Vec<ClipOrigin>,
    roles: Vec<Role>,
    /// With its takes whole, if any clip is cut.
    uncut: Option<SharedRig>,
    /// The settings that cannot hold.
    misfits: Vec<Diagnostic>,
}

/// A clip as a part of a take.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct ClipOrigin {
    name: String,
    take: String,
    take_duration: f32,
    start: f32,
    end: f32,
    is_cut: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Role {
    bone: Bone,
    is_required: bool,
    /// The name of its node: what the settings say, or else what the importer found.
    node: Option<String>,
    is_set: bool,
    guess: Option<String>,
}

/// A model with its settings, and with all but those for clips and bones.
pub(crate) struct Cookings {
    pub settings: Settings,
    pub rig: Rig,
    pub plain: Rig,
    warnings: Vec<Diagnostic>,
}

/// The measures of each of these models of the project in `root` that has a skeleton or clips.
/// What does not cook is passed over.
pub fn rigged(root: &Path, paths: &[String]) -> Vec<Value> {
    let (folder, cache) = (Folder::at(root), Cache::new(Some(root), false));
    let tree = Tree::new(Some(&folder));
    let measure = |path: &String| {
        AssetKind::of(path).filter(|&kind| kind == AssetKind::Model)?;
        let settings = Rules::new(&tree).settings(file_of(path)).ok()?;
        let report = cache.analyse(&tree, path, &settings).ok()?.value.report;
        let clips = report.clips.iter().filter(|clip| clip.duration > 0.0).count();
        let (bones, is_humanoid) = (report.bone_nodes, report.humanoid);
        (clips + bones > 0).then(
            || json!({ "path": path, "clips": clips, "bones": bones, "isHumanoid": is_humanoid }),
        )
    };
    crate::parallel::map(paths, measure).into_iter().flatten().collect()
}

/// The clips and the humanoid map of the model at `path`, which may end in picks.
pub fn rigging(root: &Path, path: &str) -> Result<Rigging, Vec<Diagnostic>> {
    let Cookings { settings, rig, plain, mut warnings } = Cookings::of(root, path)?;
    let takes = take_names(&plain);
    let clips = rig.clips.iter().filter(|clip| !clip.channels.is_empty()).map(|clip| {
        let cut = settings.clips.get(&clip.name).and_then(|cut| {
            let take = Cut::find_take(&takes, cut.take.as_ref().unwrap_or(&clip.name))?;
            Some((&plain.clips[take], cut.span(plain.clips[take].duration)?))
        });
        let is_cut = cut.is_some();
        let (take, span) = cut.unwrap_or((clip, 0.0..clip.duration));
        let (name, take_duration, take) = (clip.name.clone(), take.duration, take.name.clone());
        ClipOrigin { name, take, take_duration, start: span.start, end: span.end, is_cut }
    });
    let clips = Vec::from_iter(clips);
    let node_of =
        |rig: &Rig, bone| Some(rig.nodes[rig.humanoid.as_ref()?.node(bone)?].name.clone());
    let roles = Bone::ALL.map(|bone| {
        let (set, guess) = (settings.humanoid.get(&bone), node_of(&plain, bone));
        let found = || if rig.humanoid.is_some() { node_of(&rig, bone) } else { guess.clone() };
        let node = set.cloned().unwrap_or_else(found);
        Role { bone, is_required: bone.is_required(), node, is_set: set.is_some(), guess }
    });
    warnings.retain(|warning| MISFITS.contains(&&*warning.code));
    let uncut = clips.iter().any(|it| it.is_cut).then(|| Rig { clips: plain.clips, ..rig }.into());
    Ok(Rigging { clips, roles: roles.into(), uncut, misfits: warnings })
}

impl Cookings {
    pub fn of(root: &Path, path: &str) -> Result<Self, Vec<Diagnostic>> {
        let one = |error| vec![error];
        let (folder, cache) = (Folder::at(root), Cache::new(Some(root), false));
        folder.resolve(file_of(path)).map_err(one)?;
        let tree = Tree::new(Some(&folder));
        let settings = Rules::new(&tree).settings(file_of(path))?;
        let model = cache.load(&tree, path, &settings).map_err(one)?;
        let (rig, warnings) = (model.rig.unwrap_or_default(), model.warnings);
        let Settings { humanoid, clips, .. } = Settings::default();
        let bare = Settings { humanoid, clips, ..settings.clone() };
        let plain = if bare == settings {
            rig.clone()
        } else {
            cache.load(&tree, path, &bare).map_err(one)?.rig.unwrap_or_default()
        };
        Ok(Self { settings, rig, plain, warnings })
    }
}

pub(crate) fn take_names(rig: &Rig) -> Vec<String> {
    rig.clips.iter().map(|take| take.name.clone()).collect()
}

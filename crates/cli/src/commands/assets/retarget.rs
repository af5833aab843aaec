//! `trefoil assets retarget`: how one model's clips play on another, and what is left out.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use trefoil_core::Diagnostic;
use trefoil_rig::{Bone, Retargeting, Rig};
use trefoil_workspace::code;

use super::card::bone_names;
use crate::report::{Outcome, Report};
use crate::terminal::count;
use crate::text::{row, table};

/// The command's options.
#[derive(Args)]
pub struct Retarget {
    /// The file that has the clips
    clips: PathBuf,
    /// The model that is to play them
    model: PathBuf,
}

impl Retarget {
    /// Changes nothing: a game retargets by itself. Fails if it could not.
    pub fn run(&self, project: Option<&Path>) -> Outcome {
        let source = trefoil_workspace::rig(project, &self.clips)?;
        let target = trefoil_workspace::rig(project, &self.model)?;
        let (from, to) = (self.clips.display(), self.model.display());
        let retargeting = Retargeting::new(&source, &target).map_err(|why| {
            let cause = format!("The clips of {from} cannot play on {to}: {why}.");
            let remedy = "If both are people, name their bones in the setting \"humanoid\".";
            Diagnostic::error(code::CANNOT_RETARGET, cause, remedy)
        })?;
        let found = retargeting.report();
        let pairs: Vec<_> = (Bone::ALL.into_iter())
            .filter_map(|bone| Some((bone, node(&source, bone)?, node(&target, bone)?)))
            .collect();

        let how = if found.same_skeleton { "as they are" } else { "by the humanoid map" };
        let width = pairs.iter().map(|it| it.1.chars().count()).max().unwrap_or(0);
        let rows = pairs
            .iter()
            .map(|(bone, from, to)| (format!("  {bone}"), format!("{from:width$} -> {to}")));
        let gaps = [
            ("Only in the clips", bone_names(found.only_in_source.iter().copied())),
            ("Only in the model", bone_names(found.only_in_target.iter().copied())),
            ("Moved to no effect", found.unused.clone()),
            ("Never moved", found.undriven.clone()),
        ];
        let gaps = gaps
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(label, names)| row(label, 20, names, ", "));
        let gaps: Vec<_> = gaps.collect();
        let map = pairs
            .iter()
            .map(|(bone, from, to)| json!({ "bone": bone, "source": from, "target": to }));
        Ok(Report::default()
            .line(format!(
                "{from} has {}. On {to}, clips play {how}.",
                count(source.clips.len(), "clip")
            ))
            .lines(table(rows.collect()))
            .line(if gaps.is_empty() { "\nEverything is mapped." } else { "\nNot mapped" })
            .lines(gaps)
            .field("clips", Vec::from_iter(source.clips.iter().map(|clip| &clip.name)))
            .field("map", Vec::from_iter(map))
            .fields(found))
    }
}

/// The name of the node that is `bone`.
fn node(rig: &Rig, bone: Bone) -> Option<&str> {
    Some(&rig.nodes[*rig.humanoid.as_ref()?.bones.get(&bone)? as usize].name)
}

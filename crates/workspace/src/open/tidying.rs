//! Moving and deleting files, each as one change of the journal.

use std::collections::BTreeSet;

use trefoil_core::Diagnostic;
use trefoil_document::Kind;

use super::draft::Content;
use super::{Caller, Deed, Outcome, Refusal, Workspace};
use crate::change::Action;
use crate::code;
use crate::folder::{Folder, normal};
use crate::graph::{Edge, Graph, Reason, graph};
use crate::kind::{file_of, name_of, within};
use crate::mentions::is_script;
use crate::relocate::plan_move;
use crate::rules::owner;

/// No longer text is taken for a path.
const MAX_PATH_BYTES: usize = 1024;

/// What deleting some files and folders comes to.
#[derive(Debug)]
pub struct Deletion {
    /// Every file that goes: those too that only the models among them need.
    pub files: Vec<String>,
    /// The needs of those files by files that stay.
    pub used_by: Vec<Edge>,
}

impl Workspace {
    /// Moves a file or a folder as [`plan_move`] does, and gives the number of references that it
    /// rewrote.
    pub fn move_file(
        &mut self,
        caller: &Caller,
        from: &str,
        to: &str,
    ) -> Result<(usize, Outcome), Refusal> {
        // The plan takes paths as a shell has them, which might start at the current folder.
        let whole = |path: &str| Ok::<_, Diagnostic>(self.root.join(normal(path)?));
        let (source, mut target) = (whole(from)?, whole(to)?);
        if to.ends_with('/') {
            target.push("");
        }
        let plan =
            plan_move(&self.root, &source.to_string_lossy(), &target.to_string_lossy(), false)?;
        let mut draft = self.draft(&plan.change.name, Deed::Edit);
        for step in plan.change.steps {
            let (real, planned) = self.planned(&mut draft, &step.from)?;
            if real != step.from {
                let cause = format!("{:?} is reached through a symbolic link.", step.from);
                return Err(Refusal::new(
                    code::CANNOT_MOVE,
                    cause,
                    "Move the file that it leads to.",
                ));
            }
            let content = match &step.action {
                Action::Edit { before, .. }
                    if super::commit::bytes(&planned.before) != before.as_bytes() =>
                {
                    let cause = format!("{real:?} was changed just now, so nothing was moved.");
                    return Err(Refusal::new(code::RACED, cause, "Try again."));
                }
                Action::Edit { after, .. } => Some(Content::new(after.clone().into_bytes())),
                _ => planned.before.clone(),
            };
            if !matches!(step.action, Action::Copy { .. }) {
                planned.after = None;
            }
            self.planned(&mut draft, &step.to)?.1.after = content;
        }
        let mut outcome = self.submit(caller, draft, false)?;
        outcome.problems.extend(plan.warnings);
        Ok((plan.references, outcome))
    }

    /// What would go with the files and folders at `paths`, and what would then lack them.
    pub fn plan_deletion(&self, paths: &[String]) -> Result<Deletion, Refusal> {
        let (folder, mut files) = (self.folder(), BTreeSet::new());
        let all = &folder.inventory().files;
        for path in paths {
            let path = normal(path)?;
            let mut under =
                all.iter().filter(|file| !path.is_empty() && within(file, &path)).peekable();
            if under.peek().is_none() {
                folder.resolve(&path)?;
            }
            files.extend(under.map(String::as_str));
        }
        let start = self.project().map(|it| it.start_level).unwrap_or_default();
        let vital = [
            ("project.json", "A project cannot be without it.", "Change it instead."),
            (&start, "The game starts there.", "Choose another start level first."),
        ];
        if let Some((file, why, remedy)) = vital.into_iter().find(|it| files.contains(it.0)) {
            let cause = format!("{file:?} cannot be deleted. {why}");
            return Err(Refusal::new(code::VITAL, cause, remedy));
        }

        let Graph { mut edges, warnings, .. } = graph(&self.root)?;
        let broken =
            warnings.iter().filter_map(|it| it.file.as_deref()).filter(|it| is_written(it));
        for file in BTreeSet::from_iter(broken) {
            edges.extend(quoted_in(&folder, file));
        }
        let is_going = |edge: &&Edge| files.contains(edge.from.as_str());
        let (going, staying): (Vec<_>, Vec<_>) = edges.iter().partition(is_going);
        let needed = BTreeSet::from_iter(staying.iter().map(|edge| &edge.to));
        let is_own = |edge: &&&Edge| match edge.reason {
            // A model may name any file as its buffer.
            Reason::Sidecar => !needed.contains(&edge.to) && !is_written(&edge.to),
            Reason::Settings => owner(&edge.to).is_some(),
            Reason::Named | Reason::Atlas => false,
        };
        files.extend(going.iter().filter(is_own).map(|edge| edge.to.as_str()));
        let used_by = staying.into_iter().filter(|edge| files.contains(edge.to.as_str()));
        let used_by = used_by.cloned().collect();
        Ok(Deletion { files: files.into_iter().map(str::to_owned).collect(), used_by })
    }

    /// Deletes what [`Self::plan_deletion`] lists, whatever uses it.
    pub fn delete_files(&mut self, caller: &Caller, paths: &[String]) -> Result<Outcome, Refusal> {
        let name = match paths {
            [only] => format!("Delete {}", name_of(only)),
            many => format!("Delete {} files", many.len()),
        };
        let mut draft = self.draft(&name, Deed::Edit);
        for file in self.plan_deletion(paths)?.files {
            let (real, planned) = self.planned(&mut draft, &file)?;
            if real != file {
                let cause = format!("{file:?} is a symbolic link, and {real:?} would go.");
                return Err(Refusal::new(code::VITAL, cause, "Remove the link by other means."));
            }
            planned.after = None;
        }
        self.submit(caller, draft, false)
    }
}

/// Whether a file is a document or a script.
fn is_written(path: &str) -> bool {
    is_script(path) || Kind::of_path(path).is_some()
}

/// The needs of a file that does not parse, as far as they show between its quotes.
fn quoted_in(folder: &Folder, file: &str) -> Vec<Edge> {
    let (bytes, all) = (folder.read(file).unwrap_or_default(), &folder.inventory().files);
    let text = String::from_utf8_lossy(&bytes);
    let quoted = ['"', '\'', '`'].into_iter().flat_map(|quote| text.split(quote));
    let paths = BTreeSet::from_iter(quoted.filter(|it| it.len() <= MAX_PATH_BYTES).map(file_of));
    let edge = |to: &String| {
        let (from, to) = (file.to_owned(), to.clone());
        Edge { from, to, picks: Vec::new(), reason: Reason::Named, line: None }
    };
    all.iter().filter(|it| paths.contains(it.as_str())).map(edge).collect()
}

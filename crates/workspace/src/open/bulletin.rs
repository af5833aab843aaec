//! What whoever follows a project is told, as soon as a change is in the files.

use serde::{Deserialize, Serialize};

use super::journal::Patch;
use super::{Entry, Workspace};

/// Is given the number of the latest change, and a way to have its bulletin written. That is
/// wasted work while nobody follows.
pub type Listener = Box<dyn Fn(u64, &dyn Fn() -> Bulletin) + Send>;

/// Word that the project, or the list of what waits for review, has changed.
#[derive(Debug, Serialize, Deserialize)]
pub struct Bulletin {
    /// The journal's new entry, if it has one.
    pub entry: Option<Entry>,
    /// For each file of that entry, its `Delta` as JSON if it has one.
    pub deltas: Vec<Option<String>>,
    /// How things stand now.
    pub overview: Overview,
}

/// A project at a glance.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// The game's name. Left out, as `start_level` is, while `project.json` cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The path of the level that the game starts in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_level: Option<String>,
    /// The path of every file. Left out after a change that made and deleted none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<Vec<String>>,
    /// The number of the journal's last entry, or 0.
    pub latest: u64,
    /// The name of the change that an undo would take back.
    pub undo: Option<String>,
    /// The name of the one that a redo would make again.
    pub redo: Option<String>,
    /// How many changes wait for review.
    pub waiting: usize,
}

impl Workspace {
    /// Calls `listener` now, and within each change from now on. It must not wait for anything.
    pub fn listen(&mut self, listener: Listener) {
        self.listener = Some(listener);
        self.announce(None);
    }

    /// How things stand.
    pub fn overview(&self) -> Overview {
        self.glance(true)
    }

    /// Tells the listener of the journal's last entry, which has these patches, or else only of
    /// how things stand.
    pub(super) fn announce(&self, patches: Option<&[Patch]>) {
        let Some(listener) = &self.listener else { return };
        listener(self.latest(), &|| {
            let entry = patches.and(self.history().last()).cloned();
            let json = |patch: &Patch| serde_json::to_string(patch.delta.as_ref()?).ok();
            let deltas = patches.into_iter().flatten().map(json).collect();
            let mut touches = entry.iter().flat_map(|entry| &entry.files);
            let overview = self.glance(touches.any(|it| it.before.and(it.after).is_none()));
            Bulletin { entry, deltas, overview }
        });
    }

    fn latest(&self) -> u64 {
        self.history().last().map_or(0, |entry| entry.number)
    }

    fn glance(&self, with_files: bool) -> Overview {
        let title = |edits: Vec<u64>| match edits.as_slice() {
            [] => None,
            [only] => self.journal.get(*only).map(|entry| entry.name.clone()),
            many => Some(format!("{} changes", many.len())),
        };
        let (name, start_level) = self.project().ok().map(|it| (it.name, it.start_level)).unzip();
        Overview {
            name,
            start_level,
            files: with_files.then(|| self.files().map(str::to_owned).collect()),
            latest: self.latest(),
            undo: title(self.next_to_undo(1)),
            redo: title(self.next_to_redo(1)),
            waiting: self.waiting().len(),
        }
    }
}

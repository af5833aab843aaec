//! The one owner of an open project: it makes every change, and keeps the journal of them.
//!
//! The files are the truth. A change is acknowledged only once it is in them, what others write to
//! them comes in as an entry of the journal, and no write replaces bytes that it has not seen.

mod branch;
mod bulletin;
mod commit;
mod definitions;
mod draft;
mod files;
mod home;
mod imports;
mod journal;
mod makers;
mod outside;
mod prefabs;
mod refusal;
mod review;
mod rewind;
mod rigging;
mod rules;
mod scenes;
mod settings;
mod showing;
mod survey;
mod tidying;
mod trust;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use trefoil_core::{Diagnostic, Registry};
use trefoil_document::Ulids;

pub use self::branch::branch_for_agent;
pub use self::bulletin::{Bulletin, Listener, Overview};
pub use self::commit::{Outcome, Status};
pub use self::files::Writing;
pub use self::home::{Home, Ownership};
pub(crate) use self::imports::only;
pub use self::imports::{warm_up, warm_up_all};
use self::journal::Journal;
pub use self::journal::{Author, Deed, Entry, Touch};
pub use self::refusal::Refusal;
pub use self::rigging::Choice;
use self::scenes::OpenScene;
pub use self::scenes::{Basis, SceneView};
pub use self::settings::Settings;
pub use self::showing::Shown;
use self::survey::Survey;
pub use self::survey::fingerprint;
pub use self::tidying::Deletion;
pub use self::trust::{Caller, Tier, Trust};
use crate::folder::Folder;
use crate::generated;
use crate::scripts::Compiled;
use crate::stock::Code;

/// An open project.
pub struct Workspace {
    root: PathBuf,
    sdk: Arc<str>,
    journal: Journal,
    /// The changes that wait for review.
    waiting: Journal,
    /// The files as the journal knows them.
    survey: Survey,
    /// What the scripts declare, until one of them changes.
    declared: Option<Arc<Declared>>,
    /// The levels and prefabs that are parsed, and the registry that they were printed with.
    scenes: BTreeMap<String, OpenScene>,
    printed_with: Option<Arc<Declared>>,
    /// The hash of each file as a session last saw it, by session and path. `None` if the session
    /// has changed a part of a version that it never saw.
    seen: BTreeMap<(String, String), Option<u64>>,
    ids: Ulids,
    /// Whether it holds the lock by which all of Trefoil's writers take turns.
    has_turn: bool,
    listener: Option<Listener>,
    _ownership: Ownership,
}

/// The schemas of a project.
pub struct Declared {
    /// The engine's alone while the scripts do not compile.
    pub registry: Registry,
    /// What is wrong with the scripts.
    pub problems: Vec<Diagnostic>,
    /// The scripts themselves.
    pub code: Arc<Code>,
}

impl Workspace {
    /// Opens the project of `ownership`, and takes back a change that a crash left half made.
    pub fn open(ownership: Ownership, sdk: Arc<str>) -> Result<Self, Diagnostic> {
        let home = ownership.home();
        let mut workspace = Self {
            root: home.project().to_owned(),
            sdk,
            journal: Journal::open(home.folder("journal")?),
            waiting: Journal::open(home.folder("review")?),
            survey: Survey::default(),
            declared: None,
            scenes: BTreeMap::new(),
            printed_with: None,
            seen: BTreeMap::new(),
            ids: Ulids::new(now(), entropy()),
            has_turn: false,
            listener: None,
            _ownership: ownership,
        };
        workspace.recover();
        workspace.survey.update(&workspace.root, true);
        Ok(workspace)
    }

    /// The project's folder, with all links resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The paths of the project's files, sorted. Those of assets may be a moment old.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.survey.paths()
    }

    /// The schemas. This compiles the scripts if they have changed, and renews their types.
    pub fn declared(&mut self) -> Arc<Declared> {
        let compile = || {
            let mut compiled = Compiled::new(&Folder::at(&self.root), &self.sdk);
            compiled.write_types(&self.root);
            Arc::new(Declared {
                problems: compiled.report(Vec::new()),
                registry: std::mem::take(&mut compiled.registry),
                code: Arc::new(Code(compiled)),
            })
        };
        Arc::clone(self.declared.get_or_insert_with(compile))
    }

    /// Does `work` while no other Trefoil process writes to the project, not even one that has
    /// another state folder and so knows nothing of this owner.
    pub fn exclusively<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let _turn = generated::lock(&self.root);
        self.has_turn = true;
        let result = work(self);
        self.has_turn = false;
        result
    }

    fn folder(&self) -> Folder {
        Folder::at(&self.root)
    }

    /// Forgets what was worked out from the file at `path`.
    fn outdate(&mut self, path: &str) {
        if path.starts_with("scripts/") || path.ends_with(".ts") || trust::is_manifest(path) {
            self.declared = None;
        }
    }
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    milliseconds(SystemTime::now())
}

pub(crate) fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

/// Random bits from the system, fit for a secret.
pub fn entropy() -> u128 {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    u128::from_le_bytes(bytes)
}

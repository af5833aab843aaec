//! Reports changes to a project's files, a burst at a time.
//!
//! What a build does (reading sources, writing `.trefoil/`) is never reported, so a listener may
//! build in answer without waking itself.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use trefoil_core::Diagnostic;

use crate::code;
use crate::folder::{Folder, is_ignored};

/// A burst ends after this much quiet. Editors save in several steps, milliseconds apart.
const QUIET: Duration = Duration::from_millis(60);
/// A burst that never goes quiet is reported this often.
const LONGEST_BURST: Duration = Duration::from_secs(2);

/// The files that one burst touched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Project-relative and sorted. The empty path means that anything may have changed.
    pub paths: Vec<String>,
}

impl Change {
    /// Whether nothing outside `scripts/` changed, so that the running game can keep its state.
    pub fn only_scripts(&self) -> bool {
        self.paths.iter().all(|path| path.split('/').next() == Some("scripts"))
    }
}

/// Watches for as long as it is kept.
pub struct Watcher {
    _source: RecommendedWatcher,
}

/// Calls `on_change`, on a thread of its own, after each burst of changes under `dir`.
pub fn watch(
    dir: &Path,
    mut on_change: impl FnMut(Change) + Send + 'static,
) -> Result<Watcher, Diagnostic> {
    let root = Folder::open(dir)?.root().to_owned();
    let (sender, paths) = mpsc::channel();
    let base = root.clone();
    let forward = move |event: notify::Result<Event>| {
        for path in event.map(|event| touched(&base, &event)).unwrap_or_default() {
            // The listener is gone only if it panicked, which has been reported already.
            _ = sender.send(path);
        }
    };
    let failed = |error: notify::Error| {
        let cause = format!("{} cannot be watched: {error}.", dir.display());
        let remedy = "Close other programs that watch files, or raise the system's limit on them.";
        Diagnostic::error(code::IO, cause, remedy)
    };
    let mut source = notify::recommended_watcher(forward).map_err(failed)?;
    source.watch(&root, RecursiveMode::Recursive).map_err(failed)?;
    thread::spawn(move || {
        while let Some(change) = next_burst(&paths) {
            on_change(change);
        }
    });
    Ok(Watcher { _source: source })
}

/// Waits for a change and gathers those close behind it. `None` once the watcher is dropped.
fn next_burst(paths: &Receiver<String>) -> Option<Change> {
    let mut burst = BTreeSet::from([paths.recv().ok()?]);
    let started = Instant::now();
    while started.elapsed() < LONGEST_BURST
        && let Ok(path) = paths.recv_timeout(QUIET)
    {
        burst.insert(path);
    }
    Some(Change { paths: burst.into_iter().collect() })
}

/// The paths of the game's files that an event changed.
fn touched(root: &Path, event: &Event) -> Vec<String> {
    if event.need_rescan() {
        return vec![String::new()];
    }
    let relative = |path: &Path| {
        let names = path.strip_prefix(root).ok()?.iter().map(|name| name.to_str());
        let names: Vec<&str> = names.collect::<Option<_>>()?;
        let ours = !names.iter().any(|name| is_ignored(name)) && !is_scratch(names.last()?);
        ours.then(|| names.join("/"))
    };
    let changed = |path: &&Path| match event.kind {
        EventKind::Access(_) => false,
        // Windows reports a directory as modified whenever something in it is.
        EventKind::Modify(kind) => matches!(kind, ModifyKind::Name(_)) || !path.is_dir(),
        _ => true,
    };
    event.paths.iter().map(|path| path.as_path()).filter(changed).filter_map(relative).collect()
}

/// Whether a name is one that editors give to backups and drafts. Vim probes with `4913`.
fn is_scratch(name: &str) -> bool {
    let endings = ["~", "#", ".swp", ".tmp", ".bak", ".crswap"];
    name == "4913" || endings.iter().any(|ending| name.ends_with(ending))
}

//! Reports changes to a project's files, a burst at a time.
//!
//! What a build does (reading sources, writing `.trefoil/`) is never reported, so a listener may
//! build in answer without waking itself.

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

/// Watches for as long as it is kept.
pub struct Watcher {
    _source: RecommendedWatcher,
}

/// Calls `on_change`, on a thread of its own, after each burst of changes under `dir`.
pub fn watch(
    dir: &Path,
    mut on_change: impl FnMut() + Send + 'static,
) -> Result<Watcher, Diagnostic> {
    let root = Folder::open(dir)?.root().to_owned();
    let (sender, changes) = mpsc::channel();
    let base = root.clone();
    let forward = move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| matters(&base, &event)) {
            // The listener is gone only if it panicked, which has been reported already.
            _ = sender.send(());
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
        while next_burst(&changes) {
            on_change();
        }
    });
    Ok(Watcher { _source: source })
}

/// Waits for a change and for those close behind it. False once the watcher is dropped.
fn next_burst(changes: &Receiver<()>) -> bool {
    if changes.recv().is_err() {
        return false;
    }
    let started = Instant::now();
    while started.elapsed() < LONGEST_BURST && changes.recv_timeout(QUIET).is_ok() {}
    true
}

/// Whether an event may have changed one of the game's files.
fn matters(root: &Path, event: &Event) -> bool {
    let is_ours = |path: &Path| {
        let names = path.strip_prefix(root).into_iter().flatten().map(|name| name.to_str());
        let names: Vec<&str> = names.collect::<Option<_>>().unwrap_or_default();
        !names.iter().any(|name| is_ignored(name)) && names.last().is_some_and(|it| !is_scratch(it))
    };
    let changed = |path: &Path| match event.kind {
        EventKind::Access(_) => false,
        // Windows reports a directory as modified whenever something in it is.
        EventKind::Modify(kind) => matches!(kind, ModifyKind::Name(_)) || !path.is_dir(),
        _ => true,
    };
    event.need_rescan() || event.paths.iter().any(|path| is_ours(path) && changed(path))
}

/// Whether a name is one that editors give to backups and drafts. Vim probes with `4913`.
fn is_scratch(name: &str) -> bool {
    let endings = ["~", "#", ".swp", ".tmp", ".bak", ".crswap"];
    name == "4913" || endings.iter().any(|ending| name.ends_with(ending))
}

//! File operations that leave unchanged files, and so their timestamps, alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

/// Folders that hold only what a tool made, and are never an input.
const MADE_BY_TOOLS: [&str; 3] = ["node_modules", "generated", ".trefoil"];

/// The checkout that this crate was compiled from.
pub fn root() -> &'static Path {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest.ancestors().nth(2).expect("the driver is two folders below the root")
}

/// Reads a file, naming it if that fails.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Replaces a file in one step, unless it already holds `bytes`.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let partial = path.with_added_extension(format!("{}.partial", std::process::id()));
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&partial, bytes))
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Copies a file, unless the copy is already there.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, &read(from)?)
}

/// Copies every file that [`list`] finds.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    list(from)?.iter().try_for_each(|name| copy(&from.join(name), &to.join(name)))
}

/// The source files under `folder`: relative to it, joined with `/`, and sorted.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    let mut pending = vec![(PathBuf::from(folder), String::new())];
    while let Some((path, prefix)) = pending.pop() {
        let entries =
            fs::read_dir(&path).with_context(|| format!("cannot list {}", path.display()))?;
        for entry in entries {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if !entry.file_type()?.is_dir() {
                names.push(format!("{prefix}{name}"));
            } else if !MADE_BY_TOOLS.contains(&name.as_str()) {
                pending.push((entry.path(), format!("{prefix}{name}/")));
            }
        }
    }
    names.sort();
    Ok(names)
}

/// One file of a pack: its name and its text, each ended by a NUL.
pub fn packed(name: &str, text: &[u8]) -> Vec<u8> {
    [name.as_bytes(), b"\0", text, b"\0"].concat()
}

/// Whether `output` is missing, or older than `input` by more than `slack`.
pub fn is_stale(output: &Path, input: &Path, slack: Duration) -> bool {
    match (modified(output), modified(input)) {
        (Some(output), Some(input)) => output + slack < input,
        _ => true,
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

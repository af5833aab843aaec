//! Atomic saves: a reader, or a crash, finds the old bytes or the new ones and never a part.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".trefoil-";

/// Replaces the file at `path`, or makes it. An existing file keeps its permissions, and a
/// symbolic link keeps pointing at it.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    save_if(path, bytes, || Ok(()))
}

/// As [`save`], if `check` agrees. It is asked after the wait for the disk, at the last moment.
pub(crate) fn save_if(
    path: &Path,
    bytes: &[u8],
    check: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let permissions = fs::metadata(&target).ok().map(|old| old.permissions());
    // A rename would get round the flag, which version control systems use as a lock.
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(read_only());
    }
    let mut draft = draft_of(&target)?;
    draft.write_all(bytes)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file().sync_all()?;
    check()?;
    draft.persist(&target)?;
    Ok(())
}

/// Makes a file and the directories above it, unless something is at `path`. There are no old
/// bytes to lose, so it does not wait for the disk.
pub(crate) fn create(path: &Path, mut content: impl Read) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut draft = draft_of(path)?;
    io::copy(&mut content, draft.as_file_mut())?;
    draft.persist_noclobber(path)?;
    Ok(())
}

/// As [`create`], but waits for the disk.
pub(crate) fn create_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut draft = draft_of(path)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path)?;
    Ok(())
}

/// Whether there is a file at `path` with exactly these bytes. It is read in parts that stay in
/// the processor's cache.
pub fn holds(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    const PART: usize = 64 << 10;
    let compare = || {
        let (mut file, mut buffer) = (File::open(path)?, vec![0; PART]);
        for part in bytes.chunks(PART) {
            let found = &mut buffer[..part.len()];
            file.read_exact(found)?;
            if found != part {
                return Ok(false);
            }
        }
        Ok(file.read(&mut buffer)? == 0)
    };
    compare().or_else(|error: io::Error| match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof => Ok(false),
        _ => Err(error),
    })
}

/// Deletes a file, unless it is read-only.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.permissions().readonly() {
        Err(read_only())
    } else {
        fs::remove_file(path)
    }
}

/// Waits until the disk has the name of the file at `path`, where the system can be asked to.
pub(crate) fn flush_folder(path: &Path) {
    _ = File::open(path.parent().unwrap_or(path)).and_then(|folder| folder.sync_all());
}

fn read_only() -> io::Error {
    io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only")
}

/// Deletes what a save that was killed has left beside `target`.
pub(crate) fn remove_drafts(target: &Path) {
    let entries = target.parent().and_then(|dir| fs::read_dir(dir).ok()).into_iter().flatten();
    for entry in
        entries.flatten().filter(|it| it.file_name().to_string_lossy().starts_with(DRAFT_PREFIX))
    {
        _ = fs::remove_file(entry.path());
    }
}

/// Beside the target, because a rename is atomic only within one file system. Made like any other
/// file, because a temporary file's own mode would hide it from other users.
fn draft_of(target: &Path) -> io::Result<NamedTempFile> {
    let dir = target.parent().unwrap_or(target);
    tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(dir, |path| File::create_new(path))
}

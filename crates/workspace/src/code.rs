//! The diagnostic codes of a project's files. A code never changes its meaning.

use trefoil_core::Diagnostic;

/// The folder holds no `project.json`.
pub const NO_PROJECT: &str = "T0750";
/// A path differs from the file's name in letter case, or cannot be on every system.
pub const UNPORTABLE_PATH: &str = "T0751";
/// A path leads out of the project.
pub const OUTSIDE_PROJECT: &str = "T0752";
/// A file cannot be read, written or watched.
pub const IO: &str = "T0753";
/// A file looks like a script, a level or a prefab, but is not named so that it is loaded.
pub const PASSED_OVER: &str = "T0754";

/// A settings file has a key that is no import setting.
pub const UNKNOWN_SETTING: &str = "T0460";
/// An import setting has a value that it cannot take.
pub const BAD_SETTING: &str = "T0461";
/// A source is over the size limit, and was not read.
pub const TOO_LARGE: &str = "T0462";
/// The importer itself failed on a file.
pub const IMPORTER_FAULT: &str = "T0463";
/// A path that was to be imported names no file or folder that can be read.
pub const NO_SOURCE: &str = "T0464";
/// Something else is where a file was to go.
pub const TAKEN: &str = "T0465";
/// A prefab was not written, since that would have replaced a file.
pub const PREFAB_KEPT: &str = "T0466";
/// A move would break something.
pub const CANNOT_MOVE: &str = "T0467";
/// A move puts a model under other settings.
pub const OTHER_RULES: &str = "T0468";
/// A file is not as a change, or the undoing of one, expects it.
pub const CHANGED_SINCE: &str = "T0469";
/// No change is left to undo.
pub const NOTHING_TO_UNDO: &str = "T0470";
/// One model's clips cannot play on another.
pub const CANNOT_RETARGET: &str = "T0471";
/// A model names a file that is not its to bring into a project.
pub const FOREIGN_SIDECAR: &str = "T0472";
/// A script may put together the old path of a file that has moved.
pub const PATH_IN_DOUBT: &str = "T0473";
/// Settings that were given for a pick are those of its whole file.
pub const SHARED_SETTINGS: &str = "T0474";
/// A kind of suggestion was accepted that is made for no file.
pub const NOT_SUGGESTED: &str = "T0475";

/// The state folder cannot be found or used.
pub const NO_STATE: &str = "T1401";
/// A path leads to a file that is not the game's, or that cannot be written as text.
pub const OFF_LIMITS: &str = "T1402";
/// A change touches more than its caller may in one call.
pub const OVER_LIMIT: &str = "T1403";
/// A file was changed from outside while a change to it was being made.
pub const RACED: &str = "T1404";
/// A file would be replaced by a caller who has not seen its latest change.
pub const UNSEEN: &str = "T1405";
/// The text that an edit replaces is not in the file exactly once.
pub const NO_MATCH: &str = "T1406";
/// A change cannot be found, undone or redone.
pub const CANNOT_UNDO: &str = "T1407";
/// No such change waits for review.
pub const NOT_WAITING: &str = "T1408";
/// An autonomous agent's branch cannot be used.
pub const GIT: &str = "T1409";
/// Git is not installed.
pub const NO_GIT: &str = "T1570";
/// The project is in no git repository.
pub const NO_REPOSITORY: &str = "T1571";
/// Git has no name and address to commit under.
pub const NO_IDENTITY: &str = "T1572";
/// A git hook has refused a commit.
pub const HOOK: &str = "T1573";
/// Git has failed in another way, or has taken too long.
pub const GIT_FAILED: &str = "T1574";
/// The chosen files cannot be compared or committed as they are.
pub const NOT_COMMITTED: &str = "T1575";
/// A file cannot be deleted: the project needs it, or it is a link.
pub const VITAL: &str = "T1542";

/// The error for a file that cannot be `done`: "read", say.
pub(crate) fn io(done: &str, path: &str, error: &std::io::Error) -> Diagnostic {
    let remedy = "Check its permissions and the free space, and that no program has locked it.";
    Diagnostic::error(IO, format!("{path:?} cannot be {done}: {error}."), remedy)
}

//! The diagnostic codes of a project's files. A code never changes its meaning.

/// The folder holds no `project.json`.
pub const NO_PROJECT: &str = "T0750";
/// A path differs from the file's name in letter case, or has backslashes.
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

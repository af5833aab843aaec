//! The diagnostic codes of the editor's server. A code never changes its meaning.

/// A tab's message cannot be read.
pub const MESSAGE: &str = "T1500";
/// A message or an upload is over its limit.
pub const TOO_LARGE: &str = "T1501";
/// An upload's path leads out of its folder, or the file cannot be written.
pub const UPLOAD: &str = "T1502";
/// The tab belongs to another project.
pub const OTHER_PROJECT: &str = "T1503";

//! Reads FBX and OBJ, through ufbx.

use crate::problem::{Problem, Result};
use crate::scene::Scene;
use crate::source::Source;

/// Reads the model's own `file` if it is FBX or OBJ. `None` if it is neither.
pub(crate) fn read(
    _path: &str,
    _file: &[u8],
    _source: &mut Source,
    _warnings: &mut Vec<Problem>,
) -> Option<Result<Scene>> {
    None
}

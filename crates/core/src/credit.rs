//! Whose work a game uses.

use serde::{Deserialize, Serialize};

/// The assets that share a source, an author and a licence. Any of the three may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Credit {
    /// Their paths in the project.
    pub assets: Vec<String>,
    /// Where they came from, such as the name or the address of a pack.
    pub source: String,
    /// Who made them.
    pub author: String,
    /// The terms that they come under, such as `CC-BY-4.0`.
    pub licence: String,
}

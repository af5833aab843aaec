//! The editor's copy of a level or prefab, and the commands that its gestures come to.
//!
//! Never changes a file: the workspace does that, and its journal says what came of it.
//!
//! | To | Use |
//! |---|---|
//! | follow one file, with edits that are not in it yet | [`Replica`] |
//! | keep an engine's world in step with the file that is shown | [`Stage`] |
//! | list, fold and filter its entities | [`Tree`] |
//! | paste, duplicate, move or group them | [`Gesture`] |

mod flat;
mod gesture;
mod guess;
mod inspect;
mod mirror;
mod replica;
mod stage;
mod stock;
mod tree;

pub use flat::Flat;
pub use gesture::{Gesture, Plan};
pub use inspect::Inspected;
pub use replica::Replica;
pub use stage::{Stage, Synced};
pub use tree::{Relatives, Row, Tree};

type HashMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;
type HashSet<T> = std::collections::HashSet<T, foldhash::fast::RandomState>;

//! Project files as data, their canonical form, and undoable commands.
//!
//! Never touches a file system or a clock, so it runs in a browser as it does natively.
//!
//! | To | Use |
//! |---|---|
//! | get a level's entities for the engine, or all its problems | [`Loader`] |
//! | read one file | [`Source`], then [`Scene::read`], [`Project::read`], [`ImportRules::read`] or [`Definition::read`] |
//! | change it | [`Editor`], [`Transaction`], [`Command`] |
//! | take back one change among many | [`Delta`], [`Editor::merge`] |
//! | show how two versions differ, or merge two branches | [`compare()`], [`merge()`] |
//! | make a prefab, apply overrides to one, or unpack one | [`Prefabber`] |
//! | write it | [`Scene::write`], [`Project::write`], or [`format()`] for both steps |

pub mod code;
mod compare;
mod definition;
mod edit;
mod flatten;
mod import;
mod layout;
mod link;
mod load;
mod mentions;
mod merge;
mod migrate;
mod model;
mod plain;
mod prefab;
mod problem;
mod read;
mod references;
mod source;
mod ulid;
mod unknown;
mod validate;
mod write;

pub use compare::{Comparison, EntityDifference, FieldDifference, compare};
pub use definition::{Amendment, CheckDefinition, Definition};
pub use edit::{Command, Context, Delta, Editor, EntityChange, MAX_UNDO, Outline, Transaction};
pub use flatten::{Prefabs, expand};
pub use import::{CheckSetting, ImportRules};
pub use link::{MAX_LEVEL_ENTITIES, MAX_PARENT_DEPTH, MAX_PREFAB_ENTITIES};
pub use load::{Files, Loader, MAX_PREFAB_DEPTH, MAX_TOTAL_PREFAB_ENTITIES};
pub use merge::{Conflict, Merged, merge};
pub use migrate::{MIGRATIONS, Migration, Migrations};
pub use model::{Components, Entity, Kind, Project, Scene};
pub use prefab::{Applied, Made, Overrides, Prefabber};
pub use problem::MAX_PROBLEMS;
pub use references::remap as remap_references;
pub use source::{MAX_BYTES, MAX_DEPTH, Source};
pub use ulid::Ulids;
pub use write::format;

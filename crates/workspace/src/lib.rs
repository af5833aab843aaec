//! A project on disk: building, checking, formatting and watching it, and importing and moving
//! its assets; and the [`Workspace`], which owns one that is open. Native only.
//!
//! Reads nothing outside the project's folder but what it is asked to import, and never alters
//! a source. What it generates goes under `.trefoil/`, which is always safe to delete.
//!
//! Functions that compile scripts take `sdk`, the text of the script API's bundle.

mod build;
mod cache;
mod change;
pub mod code;
mod folder;
mod format;
pub mod generated;
mod graph;
mod import;
mod kind;
mod likeness;
mod mentions;
mod missing;
mod moves;
mod open;
mod origins;
mod parallel;
mod process;
mod reach;
mod relocate;
mod repository;
mod rigging;
mod rigs;
mod rules;
mod save;
mod saves;
mod scripts;
mod sidecars;
mod stock;
mod store;
mod strays;
mod sublevels;
mod three;
mod tree;
mod typecheck;
mod watch;

pub use build::{Build, Checked, build, check, locate};
pub use cache::Analysis;
pub use change::{Action, Change, Step};
pub use folder::{Folder, MAX_FILE_BYTES, PUBLICATION_MARKS, inner_path, is_reserved};
pub use format::{Formatted, format};
pub use graph::{Edge, Graph, Neighbours, Reason, graph};
pub use import::{Asset, Content, Failure, Import, Imported, Progress, Skipped, import};
pub use likeness::{Likeness, describe_asset, likeness};
pub use moves::undo;
pub use open::{
    Author, Basis, Bulletin, Caller, Declared, Deed, Deletion, Entry, Home, Listener, Outcome,
    Overview, Ownership, Refusal, SceneView, Settings, Shown, Status, Tier, Touch, Trust,
    Workspace, Writing, branch_for_agent, entropy, fingerprint, now,
};
pub use open::{Choice, warm_up, warm_up_all};
pub use origins::{Origin, Origins, credits, origins};
pub use relocate::{Move, plan_move};
pub use repository::{
    ATTRIBUTES, ChangedFile, Commit, Difference, FileState, Hunk, Repository, Standing,
};
pub use rigging::{Rigging, rigged, rigging};
pub use rigs::rig;
pub use rules::check_setting;
pub use save::{holds, save};
pub use saves::SaveFolder;
pub use scripts::registry;
pub use stock::{Code, Part, assets, stock};
pub use sublevels::has_sublevels;
pub use three::write_three_types;
pub use tree::MAX_SOURCE_BYTES;
pub use typecheck::{TypeCheck, typecheck, typecheck_until};
pub use watch::{Watcher, watch};

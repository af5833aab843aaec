//! The ground floor of the simulation: schemas, the world, the schedule, input, hashes and
//! snapshots. Nothing here reads a clock, a file, a socket or a GPU, and every result has the same
//! bits on every target.
//!
//! Units are metres, seconds and kilograms. Space is right-handed with Y up, and things face −Z.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

extern crate self as trefoil_core;

mod app;
mod arena;
pub mod as_json;
mod clock;
mod credit;
mod definitions;
mod diagnostic;
mod digest;
mod ease;
mod id;
mod input;
mod model;
mod random;
mod schema;
mod transform;
mod view;
mod world;

pub use {bytemuck, glam, serde_json};

pub use app::{App, Plugin, Reply, Stage, System};
pub use arena::Arena;
pub use clock::{Clock, TICK_RATE, TICK_SECONDS};
pub use credit::Credit;
pub use definitions::{DefinitionFiles, DefinitionKind, Definitions, Finding, Surroundings};
pub use diagnostic::{Diagnostic, Invalid, PathStep, Severity, Subject, nearest, suggest};
pub use digest::{Digest, content_hash};
pub use ease::Ease;
pub use id::{EntityId, MAX_ENTITIES};
pub use input::*;
pub use model::*;
pub use random::Random;
pub use schema::{
    Asset, Call, Choice, Color, Element, Field, FieldType, Flag, Kind, List, MAX_LIST_ITEMS,
    MAX_TEXT_BYTES, Options, Record, Registry, Returns, Role, Schema, SchemaId, Text, number,
};
pub use transform::Transform;
pub use view::*;
pub use world::{
    Batch, Blueprint, CurrentLevel, FieldAt, HashPart, LevelLoaded, Name, Origin, OriginShifted,
    Parent, State, TableId, Tags, TimerId, Watch, World, WorldHash,
};
pub use world::{MAX_TIME_SCALE, Pace, TICK_TOLERANCE, TimeGroup, WORLD_GROUP, whole_ticks};

/// What a plugin needs in scope to declare its data and write its systems.
pub mod prelude {
    pub use glam::{Quat, Vec2, Vec3};

    pub use crate::{
        App, Asset, Choice, Color, Diagnostic, Digest, Ease, EntityId, Flag, List, Plugin, Stage,
        State, TICK_SECONDS, Text, Transform, Watch, World, choice, component, event, record,
        resource,
    };
}

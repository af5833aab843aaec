//! A level cut into what stays and what comes and goes. It is a pure function of the game's files,
//! so every host has the same one, whether it made it or fetches it in pieces.

mod cut;
mod expand;
mod groups;
mod measure;
mod plan;

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, Record, Subject};

pub(crate) use measure::{ESSENTIAL, SUBSTANTIAL};
pub(crate) use plan::{Door, OUTDOORS, Part, Plan, Rule};

/// A piece of a part ends once it is this long, so that reading one takes a moment.
const PIECE_BYTES: usize = 128 << 10;

/// Gives the entities of the level at a path.
pub type Scenes<'a> = &'a dyn Fn(&str) -> Option<&'a [Blueprint]>;

/// A level that streams.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// Its path.
    pub level: String,
    /// The entities that are always there.
    pub resident: Vec<Blueprint>,
    pub(crate) plan: Plan,
    /// By part, as many of its groups as have come.
    pub(crate) groups: Vec<Vec<Group>>,
}

/// Entities that come and go in one tick: a root with its descendants, and others that they refer to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Group {
    /// Of the first entity.
    pub id: String,
    /// Where the level has that entity.
    pub at: Vec3,
    pub cost: u32,
    /// The blueprints. As text they take a tenth of the memory, and are read within a tick's budget.
    pub json: String,
}

impl Group {
    pub fn blueprints(&self) -> Vec<Blueprint> {
        serde_json::from_str(&self.json).unwrap_or_default()
    }
}

/// Whether a level needs a [`Layout`].
pub fn is_streamed(blueprints: &[Blueprint]) -> bool {
    let streams = |name: &String| name == "Partition" || name == "Sublevel";
    blueprints.iter().any(|it| it.components.keys().any(streams))
}

/// The paths of the levels that some entities place.
pub fn sublevel_paths(blueprints: &[Blueprint]) -> impl Iterator<Item = &str> {
    blueprints.iter().filter_map(expand::path_of)
}

impl Layout {
    /// Whether anything in it comes and goes.
    pub fn has_parts(&self) -> bool {
        !self.plan.parts.is_empty()
    }

    /// The name of the next piece of a part, unless all of it has come.
    pub(crate) fn lacking(&self, part: usize) -> Option<String> {
        (!self.is_whole(part)).then(|| self.piece_name(part, self.groups[part].len()))
    }

    pub(crate) fn is_whole(&self, part: usize) -> bool {
        self.groups[part].len() >= self.plan.parts[part].groups as usize
    }

    /// Takes out the groups of all the parts that `streamer` has had no need of, as named files of JSON.
    pub fn take_pieces(&mut self, streamer: Option<&crate::Streamer>) -> Vec<(String, Vec<u8>)> {
        let mut pieces = Vec::new();
        for part in (0..self.groups.len()).filter(|&it| !streamer.is_some_and(|s| s.has_used(it))) {
            let groups = std::mem::take(&mut self.groups[part]);
            let (mut start, mut bytes) = (0, 0);
            for (index, group) in groups.iter().enumerate() {
                bytes += group.json.len();
                if bytes >= PIECE_BYTES || index + 1 == groups.len() {
                    let json =
                        serde_json::to_vec(&groups[start..=index]).expect("it is plain data");
                    pieces.push((self.piece_name(part, start), json));
                    (start, bytes) = (index + 1, 0);
                }
            }
        }
        pieces
    }

    /// Puts a piece back, if it is the one that a part of this level lacks next.
    pub fn add_piece(&mut self, name: &str, json: &str) -> serde_json::Result<()> {
        let part = || name.rsplit_once('#')?.1.split_once('.')?.0.parse().ok();
        let is_next =
            |&it: &usize| it < self.groups.len() && self.lacking(it).as_deref() == Some(name);
        if let Some(part) = part().filter(is_next) {
            self.groups[part].append(&mut serde_json::from_str(json)?);
        }
        Ok(())
    }

    fn piece_name(&self, part: usize, first_group: usize) -> String {
        format!("{}#{part}.{first_group}", self.level)
    }
}

/// A component of a blueprint. `world` is one that never runs.
fn read<T: Record>(world: &mut World, blueprint: &Blueprint) -> Option<T> {
    let schema = world.id_of::<T>();
    let fields = blueprint.components.get(&world.registry()[schema].name)?;
    Some(*T::from_words(&world.encode(schema, fields).ok()?))
}

/// Says where a problem is, so that whoever has the file can find its line.
fn about(problem: Diagnostic, file: &str, entity: &str, component: &str) -> Diagnostic {
    let subject = Subject { entity: entity.to_owned(), component: component.to_owned() };
    Diagnostic { subject: Some(Box::new(subject)), ..problem.in_file(file) }
}

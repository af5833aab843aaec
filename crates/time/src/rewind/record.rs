//! Keeps the history of every `Rewindable` entity, within bounds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;
use trefoil_core::{Schema, SchemaId, whole_ticks};

use super::history::History;

pub(super) const MAX_SECONDS: f64 = 60.0;
const MAX_LISTED: usize = 32;
/// Of all histories together.
const MAX_BYTES: u64 = 64 << 20;

component! {
    /// Keeps the recent past of an entity, so that `time.rewind` can take it back: its Transform,
    /// the motion of its body or character, and the components that are listed.
    pub struct Rewindable [persist, replicate] {
        /// How much of the past it keeps, on the game's clock.
        seconds: f32 = 5.0 => range(0.0, MAX_SECONDS).unit("s"),
        /// The names of more components that go back, 32 at most.
        components: List<Text> = List::EMPTY,
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Histories {
    pub by_entity: BTreeMap<EntityId, History>,
    /// The schema that each listed component was recorded under.
    #[serde(with = "trefoil_core::as_json")]
    layouts: BTreeMap<SchemaId, Schema>,
    /// A hash of all that was recorded, which stands for the state without a walk over it.
    pub hash: u64,
}

impl Histories {
    /// Adds the tick that is ending to each history, but for those that are being played back.
    pub fn record(&mut self, world: &mut World) {
        self.by_entity.retain(|&id, _| world.has::<Rewindable>(id));
        let rewindables: Vec<_> = world.each::<Rewindable>().map(|(id, &it)| (id, it)).collect();
        if rewindables.is_empty() {
            return;
        }
        self.follow_schemas(world);
        let mut bytes: u64 = self.by_entity.values().map(History::bytes).sum();
        let is_full = bytes > MAX_BYTES;
        if is_full {
            let cause = format!("Histories hold {} MiB, so they are cut short.", MAX_BYTES >> 20);
            let remedy = "Keep fewer seconds, entities or components in Rewindable.";
            world.report(Diagnostic::warning("T0906", cause, remedy));
        }
        let mut digest = Digest::seeded(self.hash);
        // Entities of one prefab come in a run, and share their list.
        let (mut names, mut listed) = (List::EMPTY, Vec::new());
        for (id, Rewindable { seconds, components }) in rewindables {
            if world.is_held(id) && self.by_entity.contains_key(&id) {
                continue;
            }
            if components != names {
                (names, listed) = (components, self.look_up(world, id, components));
            }
            let history = self.by_entity.entry(id).or_default();
            bytes -= history.bytes();
            // Rows share a large value where their copies do not, so one tick can add any amount.
            if bytes > 2 * MAX_BYTES {
                *history = History::default();
                continue;
            }
            let most = if is_full { history.ticks().saturating_sub(1) } else { u32::MAX };
            let ticks = whole_ticks(f64::from(seconds).min(MAX_SECONDS)).min(most);
            history.record(world, id, &listed, ticks, &mut digest);
            bytes += history.bytes();
        }
        self.hash = digest.finish();
    }

    /// Notices the schemas that scripts have changed. Call it before a history is used.
    pub fn follow_schemas(&mut self, world: &World) {
        for (&id, layout) in &mut self.layouts {
            let present = &world.registry()[id];
            if layout != present {
                self.by_entity.values_mut().for_each(|history| history.migrate(id, layout));
                layout.clone_from(present);
            }
        }
    }

    pub fn is_sound(&self, world: &World) -> bool {
        let taped = self.by_entity.values().flat_map(History::schemas);
        let mut schemas = taped.chain(self.layouts.keys().copied());
        schemas.all(|schema| schema.index() < world.registry().schemas().len())
    }

    fn look_up(&mut self, world: &mut World, id: EntityId, names: List<Text>) -> Vec<SchemaId> {
        let names = world.arena.list(names);
        let found = names.iter().take(MAX_LISTED);
        let found: Vec<_> =
            found.map(|&it| world.registry().component(world.arena.text(it))).collect();
        if names.len() > MAX_LISTED {
            let cause = format!("Rewindable lists more than {MAX_LISTED} components.");
            world.report_on::<Rewindable>(id, Diagnostic::error("T0905", cause, "List fewer."));
        }
        let mut listed = Vec::new();
        for schema in found {
            match schema {
                Ok(schema) => {
                    self.layouts.entry(schema).or_insert_with(|| world.registry()[schema].clone());
                    listed.push(schema);
                }
                Err(fault) => {
                    let problem = Diagnostic::error("T0905", fault.cause, fault.remedy);
                    world.report_on::<Rewindable>(id, problem);
                }
            }
        }
        listed
    }
}

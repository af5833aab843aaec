//! What a bank names in the world, looked up: events, fields and conditions. It holds until the
//! bank or a script's schemas change. Whatever cannot be looked up is left out.

use trefoil_animation::{AnimationMarker, Gauge, When};
use trefoil_core::prelude::*;
use trefoil_core::{Role, Schema, SchemaId};

use crate::bank::Bank;
use crate::filter::Filter;
use crate::form::{ControlForm, TriggerForm};

#[derive(Default)]
pub(super) struct Wiring {
    /// The scripts' schemas that it was made for, and the layout epoch when they were last compared.
    schemas: Vec<Schema>,
    epoch: u32,
    pub triggers: Vec<Trigger>,
    pub controls: Vec<(ControlForm, Gauge)>,
    /// By piece, and then by layer.
    pub layers: Vec<Vec<Option<When>>>,
    player_input: Option<SchemaId>,
}

pub(super) struct Trigger {
    pub form: TriggerForm,
    pub sound: usize,
    pub watch: Watched,
    pub when: When,
    /// How often it has sounded in this level.
    pub turn: usize,
}

pub(super) enum Watched {
    Event(SchemaId, Filter),
    /// With its value after the last tick.
    Rise(Gauge, Option<f32>),
}

impl Wiring {
    pub fn new(world: &World, bank: &Bank) -> Self {
        let registry = world.registry();
        let gauge =
            |it: &ControlForm| Some((*it, Gauge::parse(bank.text(it.field), registry).ok()?));
        let layers = bank.pieces.iter().map(|piece| {
            piece.layers.iter().map(|it| When::parse(bank.text(it.0.when), registry).ok()).collect()
        });
        Self {
            schemas: registry.scripted().to_vec(),
            epoch: world.layout_epoch(),
            triggers: bank
                .triggers
                .iter()
                .filter_map(|it| Trigger::new(*it, world, bank))
                .collect(),
            controls: bank.controls.iter().filter_map(gauge).collect(),
            layers: layers.collect(),
            player_input: registry.id("PlayerInput"),
        }
    }

    pub fn is_stale(&mut self, world: &World) -> bool {
        std::mem::replace(&mut self.epoch, world.layout_epoch()) != self.epoch
            && self.schemas != world.registry().scripted()
    }

    /// Whose components are read when a sound has no entity.
    pub fn player(&self, world: &World) -> EntityId {
        let table = self.player_input.and_then(|schema| world.tables([schema]).next());
        table.and_then(|it| world.table_ids(it).first().copied()).unwrap_or(EntityId::RESOURCES)
    }
}

impl Trigger {
    fn new(form: TriggerForm, world: &World, bank: &Bank) -> Option<Self> {
        let registry = world.registry();
        let watch = if form.rises == Text::EMPTY {
            let event = match form.marker == Text::EMPTY {
                true => registry.id(bank.text(form.event))?,
                false => world.id_of::<AnimationMarker>(),
            };
            let schema = Some(&registry[event]).filter(|it| it.role == Role::Event)?;
            Watched::Event(event, Filter::parse(bank.text(form.r#where), schema).ok()?)
        } else {
            Watched::Rise(Gauge::parse(bank.text(form.rises), registry).ok()?, None)
        };
        let when = When::parse(bank.text(form.when), registry).ok()?;
        Some(Self { form, sound: bank.find(bank.text(form.sound))?, watch, when, turn: 0 })
    }
}

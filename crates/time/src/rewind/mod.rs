//! Plays chosen entities backwards through their histories. Meanwhile the world holds their time
//! still, so that physics, characters and tweens leave them alone.

mod calls;
mod history;
mod record;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;
use trefoil_core::{TICK_RATE, TICK_TOLERANCE};

use crate::saved;
use crate::tween::Tweens;
use record::Histories;
pub use record::Rewindable;

event! {
    /// A rewind reached its end, or was stopped.
    pub struct RewindFinished {
        /// How far back it went.
        seconds: f32 = 0.0 => unit("s"),
        /// The entities that went back.
        entities: List<EntityId> = List::EMPTY,
    }
}

#[derive(Serialize, Deserialize)]
struct Rewind {
    entities: BTreeSet<EntityId>,
    /// The time group that stands still meanwhile.
    group: Option<String>,
    speed: f64,
    /// How many ticks it goes back in all, and how many it has gone.
    ticks: u32,
    done: u32,
    /// The part of a tick that it has yet to go back.
    owed: f64,
}

#[derive(Default, Serialize, Deserialize)]
struct Rewinds {
    histories: Histories,
    /// No entity is in two.
    playing: Vec<Rewind>,
    /// A hash of every start, which stands for the state without a walk over it.
    history: u64,
}

impl Rewinds {
    fn start(&mut self, world: &mut World, rewind: Rewind) -> Result<(), Diagnostic> {
        if let Some(group) = &rewind.group {
            world.hold_group(group, true)?;
        }
        for earlier in &mut self.playing {
            earlier.entities.retain(|id| !rewind.entities.contains(id));
        }
        self.finish(world, |earlier| earlier.entities.is_empty());
        rewind.entities.iter().for_each(|&id| world.hold(id, true));
        let mut digest = Digest::seeded(self.history);
        self.history = digest.add(rewind.ticks).add(rewind.speed.to_bits()).finish();
        self.playing.push(rewind);
        Ok(())
    }

    fn play(&mut self, world: &mut World) {
        for rewind in &mut self.playing {
            self.histories.follow_schemas(world);
            rewind.owed += rewind.speed;
            let left = rewind.ticks.saturating_sub(rewind.done);
            let ticks = ((rewind.owed + TICK_TOLERANCE) as u32).min(left);
            rewind.owed -= f64::from(ticks);
            rewind.done += ticks;
            for &id in &rewind.entities {
                let Some(history) = self.histories.by_entity.get_mut(&id) else { continue };
                let undone = history.go_back(world, id, ticks);
                let schemas: Vec<_> = history.schemas().collect();
                world.with_state(|_, tweens: &mut Tweens| tweens.rewind(id, &schemas, undone));
            }
        }
    }

    fn finish(&mut self, world: &mut World, is_over: impl Fn(&Rewind) -> bool) {
        for rewind in self.playing.extract_if(.., |rewind| is_over(rewind)) {
            rewind.entities.iter().for_each(|&id| world.hold(id, false));
            if let Some(group) = &rewind.group {
                // Only a new name can be refused.
                world.hold_group(group, false).ok();
            }
            let entities = world.arena.add_list(&Vec::from_iter(rewind.entities));
            world.emit(RewindFinished { seconds: rewind.done as f32 / TICK_RATE as f32, entities });
        }
    }
}

impl State for Rewinds {
    fn name(&self) -> &'static str {
        "rewinding"
    }

    fn hash(&self) -> u64 {
        self.history ^ self.histories.hash
    }

    fn save(&self) -> Vec<u8> {
        saved::save(self)
    }

    fn restore(&mut self, bytes: &[u8], world: &World) -> Result<(), Diagnostic> {
        *self = saved::load(bytes, |rewinds: &Self| rewinds.histories.is_sound(world))?;
        Ok(())
    }

    fn level_ended(&mut self, _: &mut World) {
        self.playing.clear();
        self.histories.by_entity.clear();
    }
}

pub(crate) fn declare(app: &mut App) {
    app.register::<Rewindable>().register::<RewindFinished>().state(Rewinds::default());
    calls::declare(app);
    app.early_system(Stage::Fixed, "rewind.play", |world| {
        world.with_state(|world, rewinds: &mut Rewinds| rewinds.play(world));
    });
    app.system(Stage::Late, "rewind.record", |world| {
        world.with_state(|world, rewinds: &mut Rewinds| {
            rewinds.histories.record(world);
            rewinds.finish(world, |rewind| rewind.done >= rewind.ticks);
        });
    });
}

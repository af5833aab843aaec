//! State that a plugin keeps outside any schema, such as a physics scene.

use std::any::{Any, TypeId};

use glam::Vec3;

use crate::{Diagnostic, World};

/// A plugin's private state. All of it that affects a later tick must be saved.
pub trait State: Any {
    /// A short name, shown when this state is what differs in a replay.
    fn name(&self) -> &'static str;

    /// A hash of what no schema field shows. It is asked for after every tick, so it is cheap.
    fn hash(&self) -> u64;

    /// The state between two ticks, in bytes that mean the same on every target.
    fn save(&self) -> Vec<u8>;

    /// Turns a newly made state into the saved one. The world's rows are already restored.
    fn restore(&mut self, bytes: &[u8], world: &World) -> Result<(), Diagnostic>;

    /// Subtracts `offset` from every point in world space that the state holds, between two ticks.
    /// The world's rows have moved already.
    fn shift_origin(&mut self, _offset: Vec3, _world: &mut World) {}

    /// Forgets what belongs to the level that is ending. The world's timers are cancelled already.
    fn level_ended(&mut self, _world: &mut World) {}
}

pub(super) struct Slot {
    type_id: TypeId,
    /// Empty while it is lent out.
    pub state: Option<Box<dyn State>>,
}

const LENT: &str = "the state is not lent out by `with_state`";

impl World {
    pub(crate) fn add_state<S: State>(&mut self, state: S) {
        self.states.push(Slot { type_id: TypeId::of::<S>(), state: Some(Box::new(state)) });
    }

    /// A plugin's state.
    pub fn state<S: State>(&self) -> &S {
        let state: &dyn Any = self.states[self.state_index::<S>()].state.as_deref().expect(LENT);
        state.downcast_ref().expect("the slot holds its own type")
    }

    /// Lends a plugin's state together with the rest of the world.
    pub fn with_state<S: State, R>(&mut self, work: impl FnOnce(&mut World, &mut S) -> R) -> R {
        let index = self.state_index::<S>();
        let mut lent = self.states[index].state.take().expect(LENT);
        let state: &mut dyn Any = lent.as_mut();
        let result = work(self, state.downcast_mut().expect("the slot holds its own type"));
        self.states[index].state = Some(lent);
        result
    }

    /// Ends what must not outlast a level, between two ticks: timers, changes of pace, and whatever
    /// each plugin's state says. It destroys no entity.
    pub fn end_level(&mut self) {
        self.timers.cancel_all();
        self.groups.end_level();
        for index in 0..self.states.len() {
            let mut state = self.states[index].state.take().expect(LENT);
            state.level_ended(self);
            self.states[index].state = Some(state);
        }
    }

    fn state_index<S: State>(&self) -> usize {
        let index = self.states.iter().position(|slot| slot.type_id == TypeId::of::<S>());
        index.expect("the plugin that owns the state is installed")
    }
}

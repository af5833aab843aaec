//! Spends a tick's budget on the parts that are on their way in or out.

use trefoil_core::prelude::*;

use super::Streamer;
use super::loose::Loose;
use crate::cost::Purse;
use crate::layout::Rule;
use crate::{Layout, StreamState, StreamedIn, StreamedOut};

/// Unloading goes first in one tick of this many, so that no speed of travel fills the world.
const UNLOADING_TURN: u32 = 3;

impl Streamer {
    pub(super) fn work(&mut self, world: &mut World, layout: &Layout, purse: &mut Purse) {
        for index in 0..self.urgent.len() {
            self.load(world, layout, self.urgent[index], &mut { Purse::ENDLESS });
        }
        // No ground is taken away while something still stands on it.
        let is_clear = self.tend_loose(world, layout, purse);
        if is_clear && world.tick().is_multiple_of(UNLOADING_TURN) {
            self.unload_all(world, layout, purse);
        }
        while let Some(part) = self.nearest_loading()
            && self.load(world, layout, part, purse)
        {}
        if is_clear {
            self.unload_all(world, layout, purse);
        }
    }

    fn nearest_loading(&self) -> Option<usize> {
        let parts = self.course.parts.iter().enumerate();
        let loading = parts.filter(|(_, it)| it.state == StreamState::Loading);
        let measured = loading.map(|(part, _)| (part, self.distance_to(part)));
        measured.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    fn unload_all(&mut self, world: &mut World, layout: &Layout, purse: &mut Purse) {
        while let Some(part) =
            self.course.parts.iter().position(|it| it.state == StreamState::Unloading)
            && self.unload(world, layout, part, purse)
        {}
    }

    /// False if the purse ran out first.
    fn load(&mut self, world: &mut World, layout: &Layout, part: usize, purse: &mut Purse) -> bool {
        if self.course.parts[part].state != StreamState::Loading {
            return true;
        }
        for index in self.course.parts[part].made..self.plan.parts[part].groups {
            let group = &layout.groups[part][index as usize];
            let listed = self.find_loose(part as u32, index);
            if index >= self.plan.parts[part].fixed {
                let at = listed.unwrap_or_else(|at| {
                    self.course.loose.insert(at, Loose::parked(part as u32, index, group.at));
                    at
                });
                if !self.wake(world, layout, at, purse) {
                    return false;
                }
            } else {
                if !listed.is_ok_and(|at| self.course.loose[at].is_live()) {
                    if !purse.pay(group.cost) {
                        return false;
                    }
                    self.course.memory.bring(world, group.blueprints());
                }
                // What strayed from its part goes with it again.
                if let Ok(at) = listed {
                    self.course.loose.remove(at);
                }
            }
            self.set_made(part, index + 1);
        }
        self.set_state(part, StreamState::Loaded);
        let (part, sublevel) = self.names(world, part);
        world.emit(StreamedIn { part, sublevel });
        true
    }

    /// False if the purse ran out first.
    fn unload(
        &mut self,
        world: &mut World,
        layout: &Layout,
        part: usize,
        purse: &mut Purse,
    ) -> bool {
        for index in (0..self.course.parts[part].made).rev() {
            if let Err(at) = self.find_loose(part as u32, index) {
                let group = &layout.groups[part][index as usize];
                if !purse.pay(group.cost) {
                    return false;
                }
                let blueprints = group.blueprints();
                let (live, has_left) = self.live(world, part, index, &blueprints);
                if has_left || live.is_held(world, &mut self.entities) {
                    self.course.loose.insert(at, live);
                } else {
                    self.course.memory.put_away(world, &blueprints);
                }
            }
            self.set_made(part, index);
        }
        self.forget_those_at_home(layout, part);
        self.set_state(part, StreamState::Unloaded);
        let (part, sublevel) = self.names(world, part);
        world.emit(StreamedOut { part, sublevel });
        true
    }

    fn set_made(&mut self, part: usize, made: u32) {
        self.course.parts[part].made = made;
        self.note(part as u32, made);
    }

    /// What an event calls a part.
    fn names(&self, world: &mut World, part: usize) -> (Text, EntityId) {
        let part = &self.plan.parts[part];
        let entity = world.find(&part.name).filter(|_| part.rule != Rule::Cell);
        (world.arena.add_text(&part.name), entity.unwrap_or(EntityId::NONE))
    }
}

//! Which parts are wanted. That follows only from simulated entities, never from the drawn camera.

use trefoil_core::prelude::*;
use trefoil_core::{Camera, Name};
use trefoil_gameplay::PlayerInput;

use super::grid::NEAR;
use super::{Streamer, origin};
use crate::StreamState::{Loaded, Loading, Unloaded, Unloading};
use crate::layout::{OUTDOORS, Rule};
use crate::{Layout, StreamSource, Sublevel, SublevelOrder};

/// Rooms need not touch. A source that is in none counts as in each that is this near (m).
const DOORWAY: f32 = 0.5;

/// What the world is loaded around.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// In the level.
    pub place: Vec3,
    pub reach: f32,
}

/// How far past the point at which it loads a part still counts.
#[derive(Clone, Copy)]
pub(super) struct Slack {
    factor: f32,
    metres: f32,
    portals: u8,
}

impl Slack {
    pub const LOAD: Self = Self { factor: 1.0, metres: 0.0, portals: 0 };
    /// So that pacing to and fro at an edge loads nothing twice.
    pub const KEEP: Self = Self { factor: 1.125, metres: 4.0, portals: 1 };
    const FETCH: Self = Self { factor: 1.5, metres: 48.0, portals: 4 };

    /// Whether something that loads within `distance` counts, `away` metres from a source.
    pub fn spans(self, source: &Source, distance: f32, away: f32) -> bool {
        away <= distance * source.reach * self.factor + self.metres
    }
}

impl Streamer {
    /// Players and whatever has a `StreamSource`, or with none of those, cameras.
    pub(super) fn find_sources(&mut self, world: &World) {
        let origin = origin(world);
        let source = |id, reach| Source { place: world.pose(id).position + origin, reach };
        let marked = world.each::<StreamSource>().filter(|(_, it)| it.reach > 0.0);
        let players = world.each::<PlayerInput>().filter(|it| !world.has::<StreamSource>(it.0));
        self.sources.clear();
        self.sources.extend(marked.map(|(id, it)| source(id, it.reach)));
        self.sources.extend(players.map(|(id, _)| source(id, 1.0)));
        if self.sources.is_empty() {
            let cameras = world.each::<Camera>().filter(|it| !world.has::<StreamSource>(it.0));
            self.sources.extend(cameras.map(|(id, _)| source(id, 1.0)));
        }
        self.sources.retain(|source| source.place.is_finite());
    }

    /// Starts the parts that a source could touch before the budget came to them.
    pub(super) fn find_urgent(&mut self, world: &World) {
        let mut urgent = std::mem::take(&mut self.urgent);
        urgent.clear();
        for source in &self.sources {
            let doorway = self.doorway(source);
            urgent.extend(self.grid.near(source.place).filter(|&index| {
                let part = &self.plan.parts[index];
                let radius = match part.rule {
                    Rule::Cell | Rule::Distance => NEAR.min(part.distance * source.reach),
                    Rule::Portals => doorway,
                    Rule::Script => 0.0,
                };
                self.course.parts[index].state != Loaded
                    && part.is_solid
                    && part.distance_to(source.place) <= radius
                    && !self.is_barred(world, index)
            }));
        }
        urgent.iter().for_each(|&part| self.set_state(part, Loading));
        self.urgent = urgent;
    }

    /// Starts to load each part that has come within reach, and to unload each that has left it.
    pub(super) fn survey(&mut self, world: &World) {
        let [mut to_load, mut to_keep] = std::mem::take(&mut self.reached);
        self.reach(Slack::LOAD, &mut to_load);
        self.reach(Slack::KEEP, &mut to_keep);
        let ordered = world.each::<Sublevel>().filter(|it| it.1.order.get() == SublevelOrder::Load);
        for name in ordered.filter_map(|(id, _)| world.get::<Name>(id)) {
            if let Some(part) = self.plan.find(world.arena.text(name.id)) {
                (to_load[part], to_keep[part]) = (true, true);
            }
        }
        for part in 0..self.plan.parts.len() {
            let state = self.course.parts[part].state;
            // Between a player's death and the next player, the world stays as it is.
            let is_kept = to_keep[part] || self.sources.is_empty() && state != Unloaded;
            let is_barred = is_kept && self.is_barred(world, part);
            self.course.parts[part].is_barred = is_barred;
            match state {
                Unloaded | Unloading if to_load[part] && !is_barred => {
                    self.set_state(part, Loading)
                }
                Loading | Loaded if !is_kept || is_barred => self.set_state(part, Unloading),
                _ => {}
            }
        }
        self.reached = [to_load, to_keep];
    }

    /// The piece that is best fetched next, of those that are not `asked` for: the nearest that may
    /// soon be needed. Sublevels that scripts load may be needed at any time, and come last.
    pub fn next_piece(&mut self, layout: &Layout, asked: &[String]) -> Option<String> {
        let mut soon = std::mem::take(&mut self.reached[0]);
        self.reach(Slack::FETCH, &mut soon);
        self.used().for_each(|part| soon[part] = true);
        let mut best: Option<(f32, String)> = None;
        for (index, part) in self.plan.parts.iter().enumerate() {
            if layout.is_whole(index) || !(soon[index] || part.rule == Rule::Script) {
                continue;
            }
            let away = match self.course.parts[index].state {
                Unloaded if soon[index] => self.distance_to(index),
                Unloaded => f32::MAX,
                _ => 0.0,
            };
            if best.as_ref().is_none_or(|best| away < best.0) {
                let piece = layout.lacking(index).filter(|piece| !asked.contains(piece));
                best = piece.map(|piece| (away, piece)).or(best);
            }
        }
        self.reached[0] = soon;
        best.map(|best| best.1)
    }

    /// From the nearest source, in metres.
    pub(super) fn distance_to(&self, part: usize) -> f32 {
        let each = self.sources.iter().map(|it| self.plan.parts[part].distance_to(it.place));
        each.fold(f32::MAX, f32::min)
    }

    /// Whether a sublevel's entity is gone or not loaded itself, or a script wants none of it.
    fn is_barred(&self, world: &World, part: usize) -> bool {
        let part = &self.plan.parts[part];
        let order = || Some(world.get::<Sublevel>(world.find(&part.name)?)?.order.get());
        part.rule != Rule::Cell
            && match order() {
                Some(SublevelOrder::Load) => false,
                Some(SublevelOrder::None) => part.rule == Rule::Script,
                Some(SublevelOrder::Unload) | None => true,
            }
    }

    /// Says of each part whether its own rule wants it.
    fn reach(&mut self, slack: Slack, reached: &mut Vec<bool>) {
        reached.clear();
        reached.resize(self.plan.parts.len(), false);
        for index in 0..self.sources.len() {
            let source = self.sources[index];
            self.count_hops(&source, slack);
            for ((part, &hops), reached) in
                self.plan.parts.iter().zip(&self.hops).zip(&mut *reached)
            {
                *reached |= match part.rule {
                    Rule::Cell | Rule::Distance => {
                        slack.spans(&source, part.distance, part.distance_to(source.place))
                    }
                    Rule::Portals => hops <= part.portals.saturating_add(slack.portals),
                    Rule::Script => false,
                };
            }
        }
    }

    /// How far from a source a sector can be and still count as the one that it is in.
    fn doorway(&self, source: &Source) -> f32 {
        let mut near = self.grid.near(source.place).map(|index| &self.plan.parts[index]);
        if near.any(|it| it.rule == Rule::Portals && it.holds(source.place)) {
            0.0
        } else {
            DOORWAY
        }
    }

    /// How many portals lie between a source and each sector, as far as any sector cares. The last
    /// is the outdoors, from which only near doors lead in.
    fn count_hops(&mut self, source: &Source, slack: Slack) {
        let doorway = self.doorway(source);
        let Self { plan, grid, hops, .. } = self;
        let outdoors = plan.parts.len();
        hops.clear();
        hops.resize(outdoors + 1, u8::MAX);
        if doorway > 0.0 {
            hops[outdoors] = 0;
        }
        for index in grid.near(source.place) {
            let part = &plan.parts[index];
            if part.rule == Rule::Portals && part.distance_to(source.place) <= doorway {
                hops[index] = 0;
            }
        }
        let most = plan.parts.iter().map(|part| part.portals).max().unwrap_or(0);
        for step in 0..most.saturating_add(slack.portals) {
            for door in &plan.doors {
                let [a, b] =
                    door.sides.map(|it| if it == OUTDOORS { outdoors } else { it as usize });
                for (from, to) in [(a, b), (b, a)] {
                    let away = || door.at.distance(source.place);
                    if hops[from] == step
                        && hops[to] == u8::MAX
                        && (from != outdoors
                            || slack.spans(source, plan.parts[to].distance, away()))
                    {
                        hops[to] = step + 1;
                    }
                }
            }
        }
    }
}

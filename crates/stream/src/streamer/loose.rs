//! Things that come and go by where they are, and not with a part: bodies and characters, whatever
//! has been taken out of its part, and the `Persistent` things that scripts spawned.
//!
//! Each is in the world only while its ground is. Otherwise it is parked, and waits where it was.

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, Camera, Name};
use trefoil_gameplay::PlayerInput;
use trefoil_physics::Joint;
use trefoil_save::Persistent;

use super::grid::NEAR;
use super::reach::Slack;
use super::{Streamer, origin};
use crate::cost::{self, Purse};
use crate::layout::{ESSENTIAL, SUBSTANTIAL};
use crate::{AlwaysLoaded, Layout, StreamSource, StreamState};

/// The part of what a script spawned. Its group is the id that it had.
const SPAWNED: u32 = u32::MAX;
/// One that is parked within this of where its level has it need not be listed (m).
const AT_HOME: f32 = 0.5;

#[derive(Serialize, Deserialize)]
pub(super) struct Loose {
    pub part: u32,
    pub group: u32,
    /// Its entities, first the one that it goes by. `None` while it is parked.
    members: Option<Vec<EntityId>>,
    /// Where in the level it was last parked.
    pub at: Vec3,
    /// The folders that its level has it in.
    folders: Vec<EntityId>,
}

impl Loose {
    pub fn parked(part: u32, group: u32, at: Vec3) -> Self {
        Self { part, group, members: None, at, folders: Vec::new() }
    }

    pub fn home(&self) -> Option<usize> {
        (self.part != SPAWNED).then_some(self.part as usize)
    }

    pub fn is_live(&self) -> bool {
        self.members.is_some()
    }

    /// Where in the level it is, unless it is parked or has been destroyed.
    pub fn place(&self, world: &World) -> Option<Vec3> {
        let lead = self.members.iter().flatten().find(|&&id| world.is_alive(id))?;
        Some(place_of(world, *lead))
    }

    /// Whether it cannot go without harm to something that stays, such as a player who carries it.
    pub fn is_held(&self, world: &World, scratch: &mut Vec<EntityId>) -> bool {
        let members = self.members.as_deref().unwrap_or_default();
        let mut parents = members.iter().filter_map(|&id| world.parent(id));
        parents.any(|it| !members.contains(&it) && !self.folders.contains(&it))
            || carries(world, members, scratch)
    }
}

impl Streamer {
    pub(super) fn find_loose(&self, part: u32, group: u32) -> Result<usize, usize> {
        self.course.loose.binary_search_by_key(&(part, group), |it| (it.part, it.group))
    }

    /// A group that is in the world, and whether it has left its part. A fixed one then goes by the
    /// member that did.
    pub(super) fn live(
        &self,
        world: &World,
        part: usize,
        group: u32,
        own: &[Blueprint],
    ) -> (Loose, bool) {
        let home = &self.plan.parts[part];
        let found = own.iter().filter_map(|it| Some((it, world.find(&it.id)?)));
        let mut members = Vec::from_iter(found.clone().map(|it| it.1));
        let has_left = |(it, id)| has_moved(world, it, id) && !home.holds(place_of(world, id));
        let stray = found.clone().position(has_left);
        if let Some(stray) = stray.filter(|_| group < home.fixed) {
            members.swap(0, stray);
        }
        let parents = own.iter().filter_map(|it| world.find(it.parent.as_deref()?));
        let folders = parents.filter(|it| !members.contains(it)).collect();
        let loose =
            Loose { part: part as u32, group, members: Some(members), at: home.centre, folders };
        (loose, stray.is_some())
    }

    /// Parks what has lost its place, and wakes what has got it back. False if some must still go.
    pub(super) fn tend_loose(
        &mut self,
        world: &mut World,
        layout: &Layout,
        purse: &mut Purse,
    ) -> bool {
        let mut is_clear = self.park_spawned(world, purse);
        for index in (0..self.course.loose.len()).rev() {
            match self.course.loose[index].is_live() {
                true => is_clear &= self.park(world, layout, index, purse),
                false => _ = self.wake(world, layout, index, purse),
            }
        }
        is_clear
    }

    /// Brings a parked group back if it is wanted. False if the purse was too light for that.
    pub(super) fn wake(
        &mut self,
        world: &mut World,
        layout: &Layout,
        index: usize,
        purse: &mut Purse,
    ) -> bool {
        let loose = &self.course.loose[index];
        let (part, group, at, home) = (loose.part, loose.group, loose.at, loose.home());
        if loose.is_live() || !self.is_wanted(at, home, false) {
            return true;
        }
        let key = || format!("{:?}", EntityId(group));
        let own = home.map(|home| (home, &layout.groups[home][group as usize]));
        let cost = own.map_or_else(|| self.course.memory.cost_of(&key()), |it| it.1.cost);
        if !self.sources.iter().any(|it| it.place.distance(at) <= NEAR) && !purse.pay(cost) {
            return false;
        }
        if let Some((home, own)) = own {
            let blueprints = own.blueprints();
            self.course.memory.bring(world, blueprints.clone());
            self.course.loose[index] = Loose { at, ..self.live(world, home, group, &blueprints).0 };
        } else {
            self.course.memory.bring_spawned(world, &key());
            self.course.loose.remove(index);
        }
        self.note(part, group);
        true
    }

    /// Unlists the parked groups of a part that has gone, if they are where its next load expects.
    pub(super) fn forget_those_at_home(&mut self, layout: &Layout, part: usize) {
        self.course.loose.retain(|it| {
            let start = || layout.groups[part][it.group as usize].at;
            it.home() != Some(part) || it.is_live() || it.at.distance(start()) > AT_HOME
        });
    }

    /// Takes a live group out if it is not wanted. False if the purse was too light for that.
    fn park(
        &mut self,
        world: &mut World,
        layout: &Layout,
        index: usize,
        purse: &mut Purse,
    ) -> bool {
        let loose = &self.course.loose[index];
        let (part, group) = (loose.part, loose.group);
        // One that was destroyed is remembered as such when its last known place is unloaded.
        let at = loose.place(world).unwrap_or(loose.at);
        let Some(home) = loose.home().filter(|&it| !self.is_wanted(at, Some(it), true)) else {
            return true;
        };
        if loose.is_held(world, &mut self.entities) {
            return true;
        }
        let own = &layout.groups[home][group as usize];
        if !purse.pay(own.cost) {
            return false;
        }
        // Another of its members may have been taken somewhere since.
        let blueprints = own.blueprints();
        let (again, _) = self.live(world, home, group, &blueprints);
        let at = again.place(world).unwrap_or(at);
        self.course.loose[index] = if self.is_wanted(at, Some(home), true) {
            Loose { at, ..again }
        } else {
            self.course.memory.put_away(world, &blueprints);
            Loose::parked(part, group, at)
        };
        self.note(part, group);
        true
    }

    /// False if the purse was too light for all that must go.
    fn park_spawned(&mut self, world: &mut World, purse: &mut Purse) -> bool {
        let (mut scratch, mut unwanted) = (std::mem::take(&mut self.entities), Vec::new());
        for (id, _) in world.each::<Persistent>() {
            if world.parent(id).is_none()
                && !has_level_id(world, id)
                && !self.is_wanted(place_of(world, id), None, true)
                && is_worth_parking(world, id, &mut scratch)
                && !carries(world, &[id], &mut scratch)
            {
                unwanted.push(id);
            }
        }
        self.entities = scratch;
        for id in unwanted {
            if !purse.pay(cost::SPAWNED_ENTITY * world.subtree(id).len() as u32) {
                return false;
            }
            let (Ok(index) | Err(index)) = self.find_loose(SPAWNED, id.0);
            self.course.loose.insert(index, Loose::parked(SPAWNED, id.0, place_of(world, id)));
            self.course.memory.put_away_spawned(world, id);
            self.note(SPAWNED, id.0);
        }
        true
    }

    /// Whether something at a place in the level should be in the world.
    fn is_wanted(&self, place: Vec3, home: Option<usize>, is_live: bool) -> bool {
        let is_ready = |part: usize| match self.course.parts[part].state {
            StreamState::Loaded => true,
            StreamState::Loading => self.course.parts[part].made >= self.plan.parts[part].fixed,
            StreamState::Unloaded | StreamState::Unloading => false,
        };
        let slack = if is_live { Slack::KEEP } else { Slack::LOAD };
        let is_near = match home.filter(|&it| self.plan.parts[it].holds(place)) {
            Some(home) => is_ready(home),
            None if self.plan.distance == 0.0 => true,
            None if self.sources.is_empty() => is_live,
            None => self.sources.iter().any(|source| {
                let away = (source.place - place).with_y(0.0).length();
                slack.spans(source, self.plan.distance, away)
            }),
        };
        is_near && self.parts_at(place).all(|it| !self.plan.parts[it].is_solid || is_ready(it))
    }
}

/// Whether an entity is somewhere else than its level has it. The walls of a sector lie outside its
/// room, and have not left it.
fn has_moved(world: &World, blueprint: &Blueprint, id: EntityId) -> bool {
    let written = blueprint.components.get("Transform").map(|it| &it["position"]);
    let start =
        [0, 1, 2].map(|axis| written.and_then(|it| it[axis].as_f64()).unwrap_or(0.0) as f32);
    let now = match (world.parent(id), world.get::<Transform>(id)) {
        (None, _) => place_of(world, id),
        (Some(_), local) => local.map_or(Vec3::ZERO, |it| it.position),
    };
    now.distance(start.into()) > AT_HOME
}

fn place_of(world: &World, id: EntityId) -> Vec3 {
    let place = world.pose(id).position + origin(world);
    if place.is_finite() { place } else { Vec3::ZERO }
}

/// Whether a spawned root would go into a cell if the level had it. One end of a joint never goes
/// without the other, so neither goes.
fn is_worth_parking(world: &World, root: EntityId, pending: &mut Vec<EntityId>) -> bool {
    let mut is_substantial = false;
    pending.clear();
    pending.push(root);
    while let Some(id) = pending.pop() {
        let has_any = |names: &[&str]| {
            world.schemas_of(id).iter().any(|&it| names.contains(&&*world.registry()[it].name))
        };
        if has_any(&ESSENTIAL) {
            return false;
        }
        is_substantial |= has_any(&SUBSTANTIAL);
        pending.extend(world.children(id));
    }
    let is_inside = |id| id == root || world.ancestors(id).any(|above| above == root);
    let crosses = |(id, joint): (EntityId, &Joint)| {
        joint.connected.some().is_some_and(|other| is_inside(id) != is_inside(other))
    };
    is_substantial && !world.each::<Joint>().any(crosses)
}

fn has_level_id(world: &World, id: EntityId) -> bool {
    world.get::<Name>(id).is_some_and(|name| name.id != Text::EMPTY)
}

/// Whether something must stay among `members` and their descendants: another entity of the level, a
/// source, or one that is always loaded.
fn carries(world: &World, members: &[EntityId], pending: &mut Vec<EntityId>) -> bool {
    pending.clear();
    pending.extend(members.iter().filter(|&&id| world.is_alive(id)));
    let is_member = |id| members.contains(&id);
    while let Some(id) = pending.pop() {
        let is_source = world.has::<PlayerInput>(id) || world.has::<StreamSource>(id);
        let is_foreign = !is_member(id) && (has_level_id(world, id) || world.has::<Camera>(id));
        if is_source || is_foreign || world.has::<AlwaysLoaded>(id) {
            return true;
        }
        pending.extend(world.children(id).filter(|&child| !is_member(child)));
    }
    false
}

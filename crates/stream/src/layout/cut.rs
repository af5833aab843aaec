//! From a level and those that it places to a layout: groups go into cells and sublevels, and portals
//! become doors between sectors.

use std::collections::BTreeMap;

use trefoil_core::Blueprint;
use trefoil_core::prelude::*;
use trefoil_frame::Portal;

use super::expand::{Anchor, Zone, expand};
use super::groups::{Sorted, sort};
use super::measure::{FARTHEST, Measure, Tree, bounded};
use super::{Door, Group, Layout, OUTDOORS, Part, Plan, Rule, Scenes, about, read};
use crate::streamer::Grid;
use crate::{Partition, SublevelLoad, cost};

/// How far around its content a part with no room reaches (m).
const MARGIN: f32 = 1.0;

impl Layout {
    /// Lays out the level at `level`, and gives warnings about it. `world` has the game's schemas
    /// and models, and is of no use afterwards.
    pub fn new(
        world: &mut World,
        level: &str,
        blueprints: &[Blueprint],
        scenes: Scenes,
    ) -> Result<(Self, Vec<Diagnostic>), Diagnostic> {
        let mut parts: Vec<(Part, Vec<Group>)> = Vec::new();
        let (mut resident, mut portals) = (Vec::new(), Vec::new());
        let (mut distance, mut sublevels, mut nesting) = (0.0, Vec::new(), Vec::new());
        for Zone { anchor, blueprints } in expand(world, level, blueprints, scenes)? {
            let tree = Tree::new(world, &blueprints);
            let placed = blueprints.iter().zip(&tree.poses);
            portals
                .extend(placed.filter(|it| it.0.components.contains_key("Portal")).map(|it| *it.1));
            if let Some(anchor) = anchor {
                let (groups, staying) = sort(world, blueprints, &tree, None);
                nesting.push((anchor.zone.checked_sub(1), anchor.room.is_some()));
                sublevels.push(sublevel(anchor, groups));
                resident.extend(staying);
            } else if let Some(grid) = blueprints.iter().find_map(|it| read::<Partition>(world, it))
            {
                let (groups, staying) = sort(world, blueprints, &tree, Some(2.0 * grid.cell_size));
                parts.extend(cells(grid, groups));
                resident.extend(staying);
                distance = grid.distance;
            } else {
                resident.extend(blueprints);
            }
        }
        // A sublevel stays loaded around those inside it, which come later in the list.
        for (inner, &(outer, _)) in nesting.iter().enumerate().rev() {
            if let Some(outer) = outer.filter(|&outer| !nesting[outer].1) {
                let inner: Part = sublevels[inner].0.clone();
                enclose(&mut sublevels[outer].0, &inner);
            }
        }
        parts.append(&mut sublevels);
        parts.sort_by(|(first, _), (second, _)| first.name.cmp(&second.name));
        let (parts, groups): (Vec<_>, _) = parts.into_iter().unzip();
        let plan = Plan { doors: doors(&parts, &portals), parts, distance };
        let layout = Self { level: level.to_owned(), resident, plan, groups };
        let warnings = layout.warnings(blueprints);
        Ok((layout, warnings))
    }

    fn warnings(&self, own: &[Blueprint]) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        let mut warn = |code, id: &str, component, cause: &str, remedy: &str| {
            let warning = Diagnostic::warning(code, format!("{id} {cause}."), remedy);
            warnings.push(about(warning, &self.level, id, component));
        };
        for second in own.iter().filter(|it| it.components.contains_key("Partition")).skip(1) {
            let cause = "has the level's second Partition, which does nothing";
            warn("T2406", &second.id, "Partition", cause, "Keep one.");
        }
        let mut has_door = vec![false; self.plan.parts.len()];
        let sides = self.plan.doors.iter().flat_map(|door| door.sides);
        sides.filter(|&side| side != OUTDOORS).for_each(|side| has_door[side as usize] = true);
        for (part, has_door) in self.plan.parts.iter().zip(has_door) {
            if part.rule == Rule::Portals && !has_door {
                let cause = "has no Portal in its walls, so it loads only once a player is inside";
                let remedy = "Put a Portal in each doorway, on the edge of the Room.";
                warn("T2409", &part.name, "Sublevel", cause, remedy);
            }
        }
        for group in self.groups.iter().flatten().filter(|group| group.cost > cost::HITCH) {
            let cause =
                "is too much to load in one tick, with its descendants and what they refer to";
            let remedy = "Split it up, give it a simpler collider, or give it AlwaysLoaded.";
            warn("T2410", &group.id, "Transform", cause, remedy);
        }
        warnings
    }
}

fn cells(grid: Partition, groups: Vec<Sorted>) -> impl Iterator<Item = (Part, Vec<Group>)> {
    let mut cells = BTreeMap::<String, Vec<Sorted>>::new();
    for group in groups {
        let middle = (group.measure.min + group.measure.max) / 2.0;
        let cell = (middle / grid.cell_size).floor().as_ivec3();
        cells.entry(format!("cell {},{}", cell.x, cell.z)).or_default().push(group);
    }
    cells.into_iter().map(move |(name, groups)| {
        let (mut part, groups) = part(name, Vec3::ZERO, groups);
        (part.distance, part.centre.y, part.half_size.y) = (grid.distance, 0.0, FARTHEST);
        (part, groups)
    })
}

fn sublevel(anchor: Anchor, groups: Vec<Sorted>) -> (Part, Vec<Group>) {
    let Anchor { id, sublevel, pose, room, .. } = anchor;
    let (mut part, groups) = part(id, bounded(pose.position), groups);
    part.rule = match sublevel.load.get() {
        SublevelLoad::Portals => Rule::Portals,
        SublevelLoad::Script => Rule::Script,
        SublevelLoad::Distance | SublevelLoad::Always => Rule::Distance,
    };
    (part.distance, part.portals) = (sublevel.distance, sublevel.portals as u8);
    if let Some(room) = room {
        part.centre = bounded(pose.position);
        part.half_size = bounded(room.size * pose.scale).abs() / 2.0;
        part.rotation = pose.rotation;
    }
    (part, groups)
}

/// Grows the box of a part with no room until another's is inside it.
fn enclose(outer: &mut Part, inner: &Part) {
    let half_size = inner.upright_half_size();
    let min = (outer.centre - outer.half_size).min(inner.centre - half_size);
    let max = (outer.centre + outer.half_size).max(inner.centre + half_size);
    (outer.centre, outer.half_size) = ((min + max) / 2.0, (max - min) / 2.0);
}

/// A cell around `groups`, or at `place` if there are none.
fn part(name: String, place: Vec3, groups: Vec<Sorted>) -> (Part, Vec<Group>) {
    let all = groups.iter().map(|it| it.measure).reduce(Measure::and);
    let (min, max) = all.map_or((place, place), |all| (all.min, all.max));
    let (loose, fixed): (Vec<_>, Vec<_>) = groups.into_iter().partition(|it| it.is_loose);
    let part = Part {
        name,
        rule: Rule::Cell,
        distance: 0.0,
        portals: 0,
        centre: (min + max) / 2.0,
        half_size: (max - min) / 2.0 + MARGIN,
        rotation: Quat::IDENTITY,
        is_solid: fixed.iter().any(|it| it.measure.is_solid),
        groups: (fixed.len() + loose.len()) as u32,
        fixed: fixed.len() as u32,
    };
    (part, fixed.into_iter().chain(loose).map(|it| it.group).collect())
}

fn doors(parts: &[Part], portals: &[Transform]) -> Vec<Door> {
    let grid = Grid::new(parts);
    let sector_at = |point: Vec3| {
        let near = grid.near(point).map(|index| (index, &parts[index]));
        let around = near.filter(|(_, part)| part.rule == Rule::Portals && part.contains(point));
        let volume = |part: &Part| part.half_size.element_product();
        let innermost = around.min_by(|a, b| volume(a.1).total_cmp(&volume(b.1)));
        innermost.map_or(OUTDOORS, |(index, _)| index as u32)
    };
    let door = |pose: &Transform| Door {
        sides: Portal::sides(pose).map(sector_at),
        at: bounded(pose.position),
    };
    portals.iter().map(door).filter(|door| door.sides[0] != door.sides[1]).collect()
}

//! Puts the entities of every sublevel in their places in the world, under ids of their own.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, Field, Kind, Record};
use trefoil_frame::Room;

use super::measure::Tree;
use super::{Scenes, about, read};
use crate::{Sublevel, SublevelLoad, references};

/// The longest chain of sublevels inside sublevels.
const MAX_DEPTH: usize = 8;
/// The most entities of a level and all its sublevels. A file of a few lines can place many copies
/// of another, so they are counted before any is made.
const MAX_ENTITIES: usize = 1_000_000;

/// Entities that are wanted by one rule.
pub(super) struct Zone {
    /// `None` for the level itself, which is the first.
    pub anchor: Option<Anchor>,
    pub blueprints: Vec<Blueprint>,
}

/// The entity that places a sublevel.
pub(super) struct Anchor {
    pub id: String,
    pub sublevel: Sublevel,
    pub pose: Transform,
    pub room: Option<Room>,
    /// The index of the zone that it is in.
    pub zone: usize,
}

/// The level that an entity places.
pub(super) fn path_of(blueprint: &Blueprint) -> Option<&str> {
    blueprint.components.get("Sublevel")?["level"].as_str().filter(|path| !path.is_empty())
}

pub(super) fn expand(
    world: &mut World,
    level: &str,
    blueprints: &[Blueprint],
    scenes: Scenes,
) -> Result<Vec<Zone>, Diagnostic> {
    Census { scenes, open: Vec::new(), known: BTreeMap::new() }.count(level, blueprints)?;
    let mut zones = vec![Zone { anchor: None, blueprints: Vec::new() }];
    place(world, blueprints.to_vec(), 0, &mut zones, scenes);
    let mut ids = BTreeSet::new();
    let mut all = zones.iter().flat_map(|zone| &zone.blueprints).map(|it| it.id.as_str());
    match all.find(|&id| !ids.insert(id)) {
        Some(id) => {
            let cause = format!("Two entities have the id \"{id}\", with the sublevels in place.");
            let remedy =
                "Give another id to one of them, or to the entity that places the sublevel.";
            Err(about(Diagnostic::error("T2403", cause, remedy), level, id, "Sublevel"))
        }
        None => Ok(zones),
    }
}

/// Finds what is wrong with the way that levels place each other.
struct Census<'a> {
    scenes: Scenes<'a>,
    /// The levels that are being counted, outermost first.
    open: Vec<String>,
    /// How many entities each comes to, and how deep it goes.
    known: BTreeMap<String, (usize, usize)>,
}

impl Census<'_> {
    fn count(&mut self, level: &str, own: &[Blueprint]) -> Result<(usize, usize), Diagnostic> {
        let (mut entities, mut depth) = (own.len(), 0);
        self.open.push(level.to_owned());
        for (blueprint, path) in own.iter().filter_map(|it| Some((it, path_of(it)?))) {
            let refuse = |code, cause: String, remedy: &str| {
                about(Diagnostic::error(code, cause, remedy), level, &blueprint.id, "Sublevel")
            };
            if let Some(start) = self.open.iter().position(|open| open == path) {
                let cause =
                    format!("Sublevel cycle: {} -> {path}.", self.open[start..].join(" -> "));
                return Err(refuse("T2402", cause, "Remove one: a level cannot contain itself."));
            }
            let by_portals = blueprint.components["Sublevel"]["load"] == "portals";
            if by_portals && !blueprint.components.contains_key("Room") {
                let cause = format!("{} is loaded by portals, and has no Room.", blueprint.id);
                return Err(refuse("T2404", cause, "Put a Room on the same entity."));
            }
            let known = self.known.get(path).copied();
            if self.open.len() + known.map_or(0, |it| it.1) > MAX_DEPTH {
                let cause = format!("Sublevels are nested more than {MAX_DEPTH} deep.");
                return Err(refuse("T2405", cause, "Merge some of them."));
            }
            let (inner, below) = match (known, (self.scenes)(path)) {
                (Some(known), _) => known,
                (None, Some(inner)) => self.count(path, inner)?,
                (None, None) => {
                    let cause = format!("There is no level \"{path}\" that can be loaded.");
                    return Err(refuse("T2401", cause, "Name a level that has no errors."));
                }
            };
            (entities, depth) = (entities + inner, depth.max(below + 1));
            if entities > MAX_ENTITIES {
                let cause = format!("With its sublevels, it has over {MAX_ENTITIES} entities.");
                return Err(refuse("T2405", cause, "Make several levels of it."));
            }
        }
        self.open.pop();
        self.known.insert(level.to_owned(), (entities, depth));
        Ok((entities, depth))
    }
}

/// Adds the entities of one file to a zone, and then those of the files that they place.
fn place(
    world: &mut World,
    own: Vec<Blueprint>,
    zone: usize,
    zones: &mut Vec<Zone>,
    scenes: Scenes,
) {
    let mut anchors = Vec::new();
    let mut tree = None;
    for (index, blueprint) in own.iter().enumerate() {
        let Some(sublevel) = read::<Sublevel>(world, blueprint) else { continue };
        let pose = tree.get_or_insert_with(|| Tree::new(world, &own)).poses[index];
        let anchor =
            Anchor { id: blueprint.id.clone(), sublevel, pose, room: read(world, blueprint), zone };
        anchors.push((anchor, path_of(blueprint).and_then(scenes).unwrap_or_default()));
    }
    zones[zone].blueprints.extend(own);
    for (anchor, inner) in anchors {
        let inner = inner.iter().map(|it| adopt(world, it.clone(), &anchor)).collect();
        let mut inner_zone = zone;
        if anchor.sublevel.load.get() != SublevelLoad::Always {
            inner_zone = zones.len();
            zones.push(Zone { anchor: Some(anchor), blueprints: Vec::new() });
        }
        place(world, inner, inner_zone, zones, scenes);
    }
}

/// An entity of a sublevel as the level has it. A root stays a root, so its `Transform` is its place
/// in the world.
fn adopt(world: &mut World, mut blueprint: Blueprint, anchor: &Anchor) -> Blueprint {
    let scoped = |id: &str| format!("{}/{id}", anchor.id);
    blueprint.parent = blueprint.parent.as_deref().map(scoped);
    blueprint.id = scoped(&blueprint.id);
    references::rewrite(&mut blueprint, world.registry(), &mut |value| {
        *value = value.as_str().map(scoped).into();
    });
    if anchor.pose == Transform::default() {
        return blueprint;
    }
    for (name, values) in &mut blueprint.components {
        if let Some(schema) = world.registry().get(name) {
            place_points(&schema.fields, values, &anchor.pose);
        }
    }
    if blueprint.parent.is_none() {
        let local = read::<Transform>(world, &blueprint).unwrap_or_default().normalized();
        let fields = world.decode(world.id_of::<Transform>(), anchor.pose.then(&local).words());
        blueprint.components.insert("Transform".to_owned(), fields.into());
    }
    blueprint
}

/// Moves the fields that are points in world space, written or not.
fn place_points(fields: &[Field], values: &mut Value, pose: &Transform) {
    let Some(values) = values.as_object_mut() else { return };
    for field in fields {
        if let (Kind::Record { fields }, Some(inner)) = (&field.kind, values.get_mut(&field.name)) {
            place_points(fields, inner, pose);
        } else if field.world_point && !field.read_only {
            let value = values.entry(field.name.clone()).or_insert_with(|| field.default.clone());
            let point = Vec3::from([0, 1, 2].map(|it| value[it].as_f64().unwrap_or(0.0) as f32));
            *value = pose.point(point).to_array().map(trefoil_core::number).to_vec().into();
        }
    }
}

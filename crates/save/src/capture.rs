//! From a world to a save: all that persists, and is not as the level's file has it.

use std::collections::BTreeSet;

use serde_json::{Map, Value};
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, CurrentLevel, Kind, Name, Origin, Record, Role, Schema, SchemaId};

use crate::contents::Saved;
use crate::{Contents, Persistent, migrations};

impl Contents {
    /// The whole game, which is being played in a level of `blueprints`.
    pub fn of_game(world: &mut World, blueprints: &[Blueprint]) -> Self {
        let found = Vec::from_iter(blueprints.iter().map(|it| world.find(&it.id)));
        let added = added(world, &found.iter().flatten().copied().collect());
        let mut capture = Capture { world, added: &added, is_for_this_run: false };
        let mut contents = Self::of_resources(capture.world, &[]);
        for (blueprint, id) in blueprints.iter().zip(found) {
            match id {
                Some(id) => contents.changed.extend(capture.changes(id, blueprint)),
                None => contents.gone.push(blueprint.id.clone()),
            }
        }
        contents.added = added.iter().map(|&id| capture.whole(id)).collect();
        contents.resources = capture.resources(&|schema| schema.persist);
        contents.level = world.arena.text(world.resource::<CurrentLevel>().path).to_owned();
        contents.origin = world.resource::<Origin>().get().to_array();
        contents
    }

    /// Only the resources with these names.
    pub fn of_resources(world: &mut World, names: &[String]) -> Self {
        let capture = Capture { world, added: &BTreeSet::new(), is_for_this_run: false };
        let resources = capture.resources(&|schema| names.contains(&schema.name));
        Self { version: migrations::version(world), resources, ..Self::default() }
    }
}

/// Whether a game can write a resource. The others, such as its level, are not a save's to set.
pub(crate) fn is_the_games(resource: &Schema) -> bool {
    !resource.internal && resource.fields.iter().any(|field| !field.read_only)
}

pub(crate) fn has_id(world: &World, id: EntityId) -> bool {
    world.get::<Name>(id).is_some_and(|name| name.id != Text::EMPTY)
}

/// The entities that a save must make: those marked, those of other levels, and their descendants.
fn added(world: &World, of_level: &BTreeSet<EntityId>) -> BTreeSet<EntityId> {
    let others = world.entities().filter(|id| !of_level.contains(id));
    let roots = others.filter(|&id| world.has::<Persistent>(id) || has_id(world, id));
    let mut added = BTreeSet::new();
    for root in roots {
        if !added.contains(&root) {
            added.extend(world.subtree(root).into_iter().filter(|id| !of_level.contains(id)));
        }
    }
    added
}

pub(crate) struct Capture<'a> {
    pub world: &'a mut World,
    pub added: &'a BTreeSet<EntityId>,
    /// Whether it goes back into the same world. It then has every component, and names any entity.
    pub is_for_this_run: bool,
}

impl Capture<'_> {
    fn resources(&self, is_wanted: &dyn Fn(&Schema) -> bool) -> Map<String, Value> {
        let all = self.world.registry().iter().filter(|(_, it)| it.role == Role::Resource);
        let saved =
            all.filter(|(_, it)| is_wanted(it) && is_the_games(it)).filter_map(|(schema, it)| {
                let fields =
                    self.fields(schema, self.world.row(EntityId::RESOURCES, schema)?, None);
                Some((it.name.clone(), fields.into()))
            });
        saved.collect()
    }

    /// How an entity of the level differs from its blueprint, if it does.
    pub fn changes(&mut self, id: EntityId, blueprint: &Blueprint) -> Option<Saved> {
        let (mut changed, mut added) = (Map::new(), Map::new());
        for schema in self.world.schemas_of(id).to_vec() {
            let declared = &self.world.registry()[schema];
            if !self.keeps(declared) || declared.internal {
                continue;
            }
            let written = blueprint.components.get(&declared.name);
            let start = written.and_then(|fields| self.start(schema, fields, blueprint));
            let row = self.row(id, schema);
            if start.as_ref() == Some(&row) {
                continue;
            }
            let fields = self.fields(schema, &row, start.as_deref());
            let name = self.world.registry()[schema].name.clone();
            match written {
                None => _ = added.insert(name, fields.into()),
                Some(_) if !fields.is_empty() => _ = changed.insert(name, fields.into()),
                Some(_) => {}
            }
        }
        let registry = self.world.registry();
        for name in blueprint.components.keys() {
            let is_lost =
                |it: SchemaId| self.keeps(&registry[it]) && self.world.row(id, it).is_none();
            if registry.id(name).is_some_and(is_lost) {
                changed.insert(name.clone(), Value::Null);
            }
        }
        let parent = self.world.parent(id).and_then(|parent| self.name_of(parent));
        let reparented = parent != blueprint.parent;
        if changed.is_empty() && added.is_empty() && !reparented {
            return None;
        }
        let has_moved = changed.get("Transform").is_some_and(|it| it.get("position").is_some());
        let pose = (has_moved || reparented).then(|| self.pose(id));
        let (id, name, parent) = (blueprint.id.clone(), String::new(), parent.unwrap_or_default());
        Some(Saved { id, name, parent, reparented, pose, changed, added })
    }

    fn keeps(&self, schema: &Schema) -> bool {
        schema.persist || self.is_for_this_run
    }

    fn pose(&self, id: EntityId) -> [f32; 7] {
        let Transform { position: at, rotation: turn, .. } = self.world.pose(id);
        // JSON has no number for what is not finite. Zero gets one sign.
        [at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]
            .map(|it| if it.is_finite() { it + 0.0 } else { 0.0 })
    }

    /// The row that a level gives a component, as shifts of the origin alone would have left it.
    /// There is none if it names an entity that is gone.
    fn start(&mut self, schema: SchemaId, fields: &Value, of: &Blueprint) -> Option<Box<[u32]>> {
        let mut row = self.world.encode(schema, fields).ok()?;
        let offset = self.world.resource::<Origin>().get().as_vec3();
        if offset == Vec3::ZERO {
            return Some(row);
        }
        if schema == self.world.id_of::<Transform>() && of.parent.is_none() {
            let transform = *Transform::from_words(&row);
            row = Transform { position: transform.position - offset, ..transform }.words().into();
        }
        self.world.registry()[schema].shift_points(&mut row, offset);
        Some(row)
    }

    /// An entity that no level will make.
    pub fn whole(&self, id: EntityId) -> Saved {
        let (world, registry) = (&*self.world, self.world.registry());
        let schemas = world.schemas_of(id).iter().filter(|&&it| !registry[it].internal);
        let added = schemas.map(|&schema| {
            (registry[schema].name.clone(), self.fields(schema, &self.row(id, schema), None).into())
        });
        let parent = world.parent(id).and_then(|parent| self.name_of(parent));
        Saved {
            id: world.label(id),
            name: world.get::<Name>(id).map_or("", |it| world.arena.text(it.name)).to_owned(),
            reparented: parent.is_some(),
            pose: parent.is_some().then(|| self.pose(id)),
            parent: parent.unwrap_or_default(),
            changed: Map::new(),
            added: added.collect(),
        }
    }

    /// An entity whose parent is not saved stays where it is in the world.
    fn row(&self, id: EntityId, schema: SchemaId) -> Box<[u32]> {
        let is_orphan = || self.world.parent(id).is_some_and(|it| self.name_of(it).is_none());
        match schema == self.world.id_of::<Transform>() && is_orphan() {
            true => self.world.pose(id).words().into(),
            false => self.world.row(id, schema).unwrap_or_default().into(),
        }
    }

    /// The fields of `row` that differ from those of `base`.
    fn fields(&self, schema: SchemaId, row: &[u32], base: Option<&[u32]>) -> Map<String, Value> {
        let base = base.map(|base| self.world.decode(schema, base)).unwrap_or_default();
        let values = self.world.decode(schema, row);
        let all = self.world.registry()[schema].fields.iter().zip(values);
        let saved = all.filter(|(_, (name, it))| base.get(name) != Some(it));
        let with_ids = saved.map(|(field, (name, mut value))| {
            field.kind.rewrite(&Kind::Entity, &mut value, &mut |value| {
                *value = value.as_u64().and_then(|it| self.name_of(EntityId(it as u32))).into();
            });
            (name, value)
        });
        with_ids.collect()
    }

    /// What the save calls an entity, if loading it will make that entity.
    fn name_of(&self, id: EntityId) -> Option<String> {
        let stays = self.is_for_this_run && self.world.is_alive(id);
        (stays || has_id(self.world, id) || self.added.contains(&id)).then(|| self.world.label(id))
    }
}

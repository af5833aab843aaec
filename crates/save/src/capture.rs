//! From a world to a save: all that persists, and is not as the level's file has it.

use std::collections::BTreeSet;

use serde_json::{Map, Value};
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, CurrentLevel, Kind, Name, Origin, Record, Role, SchemaId};

use crate::contents::Saved;
use crate::{Contents, Persistent, migrations};

impl Contents {
    /// The whole game, which is being played in a level of `blueprints`.
    pub fn of_game(world: &mut World, blueprints: &[Blueprint]) -> Self {
        let found = Vec::from_iter(blueprints.iter().map(|it| world.find(&it.id)));
        let added = added(world, &found.iter().flatten().copied().collect());
        let mut capture = Capture { world, added: &added };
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
        let capture = Capture { world, added: &BTreeSet::new() };
        let resources = capture.resources(&|schema| names.contains(&schema.name));
        Self { version: migrations::version(world), resources, ..Self::default() }
    }
}

fn has_id(world: &World, id: EntityId) -> bool {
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

struct Capture<'a> {
    world: &'a mut World,
    added: &'a BTreeSet<EntityId>,
}

impl Capture<'_> {
    fn resources(&self, is_wanted: &dyn Fn(&trefoil_core::Schema) -> bool) -> Map<String, Value> {
        let all = self.world.registry().iter().filter(|(_, it)| it.role == Role::Resource);
        let saved = all.filter(|(_, it)| is_wanted(it)).filter_map(|(schema, it)| {
            let fields = self.fields(schema, self.world.row(EntityId::RESOURCES, schema)?, None);
            (!fields.is_empty()).then(|| (it.name.clone(), fields.into()))
        });
        saved.collect()
    }

    /// How an entity of the level differs from its blueprint, if it does.
    fn changes(&mut self, id: EntityId, blueprint: &Blueprint) -> Option<Saved> {
        let mut components = Map::new();
        for schema in self.world.schemas_of(id).to_vec() {
            let declared = &self.world.registry()[schema];
            if !declared.persist || declared.internal {
                continue;
            }
            let written = blueprint.components.get(&declared.name);
            let start = written.map(|fields| self.start(schema, fields, blueprint));
            let row = self.row(id, schema);
            let fields = match &start {
                Some(Some(start)) if **start == *row => continue,
                Some(start) => self.fields(schema, &row, start.as_deref()),
                None => self.fields(schema, &row, Some(self.world.default_row(schema))),
            };
            if written.is_none() || !fields.is_empty() {
                components.insert(self.world.registry()[schema].name.clone(), fields.into());
            }
        }
        let registry = self.world.registry();
        for name in blueprint.components.keys() {
            let is_lost = |it: SchemaId| registry[it].persist && self.world.row(id, it).is_none();
            if registry.id(name).is_some_and(is_lost) {
                components.insert(name.clone(), Value::Null);
            }
        }
        let parent = self.world.parent(id).and_then(|parent| self.name_of(parent));
        let parent = (parent != blueprint.parent).then(|| parent.unwrap_or_default());
        let is_same = components.is_empty() && parent.is_none();
        (!is_same).then(|| Saved {
            id: blueprint.id.clone(),
            parent,
            components,
            ..Saved::default()
        })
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

    /// An entity that no level will make: every component, less its defaults.
    fn whole(&self, id: EntityId) -> Saved {
        let (world, registry) = (&*self.world, self.world.registry());
        let schemas = world.schemas_of(id).iter().filter(|&&it| !registry[it].internal);
        let components = schemas.map(|&schema| {
            let fields =
                self.fields(schema, &self.row(id, schema), Some(world.default_row(schema)));
            (registry[schema].name.clone(), fields.into())
        });
        Saved {
            id: world.label(id),
            name: world.get::<Name>(id).map_or("", |it| world.arena.text(it.name)).to_owned(),
            parent: world.parent(id).and_then(|parent| self.name_of(parent)),
            components: components.collect(),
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

    /// The fields of `row` that differ from those of `base`, and that are not the engine's to write.
    fn fields(&self, schema: SchemaId, row: &[u32], base: Option<&[u32]>) -> Map<String, Value> {
        let base = base.map(|base| self.world.decode(schema, base)).unwrap_or_default();
        let values = self.world.decode(schema, row);
        let all = self.world.registry()[schema].fields.iter().zip(values);
        let saved =
            all.filter(|(field, (name, it))| !field.read_only && base.get(name) != Some(it));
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
        (has_id(self.world, id) || self.added.contains(&id)).then(|| self.world.label(id))
    }
}

//! From a command on a level to the edits that do the same to a running game, and those that take
//! it back. It only reads the world.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};
use trefoil_core::{Blueprint, Diagnostic, EntityId, Field, Kind, Role, Schema, World, suggest};
use trefoil_document::{Command, Entity, expand};
use trefoil_engine::Edit;

use super::origin::unshifted;
use super::{Deed, Sources};
use crate::labels::{for_engine, in_fields, instances, to_number, value_of, writable};

pub(super) struct Translator<'a, 's> {
    pub world: &'a World,
    pub sources: Sources<'s>,
    pub made: &'a BTreeMap<String, Option<String>>,
}

/// The edits that do a thing, and those that undo it once the first of them is made.
type Edits = (Vec<Edit>, Vec<Edit>);

impl Translator<'_, '_> {
    /// The same as `command`, with no `duplicate`, and an id for what it makes.
    pub fn simplify(&self, mut command: Command) -> Result<Vec<Command>, Diagnostic> {
        match &mut command {
            Command::Duplicate { entity } => return self.duplicate(entity),
            Command::Create { id: id @ None, .. } => {
                *id = Some(self.fresh_id("entity", &BTreeSet::new()));
            }
            _ => {}
        }
        Ok(vec![command])
    }

    pub fn translate(&self, command: Command) -> Result<(Deed, Vec<Edit>, Vec<Edit>), Diagnostic> {
        let (world, mut reset_to) = (self.world, Value::Null);
        let (forward, back) = match command.clone() {
            Command::Create { id, name, parent, prefab, components } => {
                let id = id.unwrap_or_default();
                self.create(Entity { id, name, parent, prefab, components, ..Entity::default() })?
            }
            Command::Delete { entity } => self.delete(self.whole(&entity)?),
            Command::Rename { entity: Some(entity), name } => {
                let old = world.describe(self.whole(&entity)?).name;
                let rename = |name| vec![Edit::Rename { entity: entity.clone(), name }];
                (rename(name), rename(old))
            }
            Command::Reparent { entity, parent } => {
                let id = self.whole(&entity)?;
                world
                    .check_parent(id, parent.as_ref().map(|it| world.labelled(it)).transpose()?)?;
                let reparent = |parent| vec![Edit::Reparent { entity: entity.clone(), parent }];
                (reparent(parent), reparent(world.parent(id).map(|old| world.label(old))))
            }
            Command::AddComponent { entity, component, fields } => {
                if self.fields(&entity, &component).is_ok() {
                    let cause = format!("{entity:?} already has the component {component:?}.");
                    return Err(Diagnostic::error("T0116", cause, "Change its fields."));
                }
                world.labelled(&entity)?;
                (
                    vec![self.set(&entity, &component, fields)?],
                    vec![Edit::Remove { entity, component }],
                )
            }
            Command::RemoveComponent { entity, component } => {
                let old =
                    writable(world.registry(), &component, &self.fields(&entity, &component)?);
                let back = vec![self.unchecked(&entity, &component, old)];
                (vec![Edit::Remove { entity, component }], back)
            }
            Command::SetField { entity, component, field, value } => {
                self.set_field(&entity, &component, field, value)?
            }
            Command::ResetField { entity, component, field } => {
                let original = self.original(&entity);
                let inherited = original.as_ref().and_then(|it| it.components.get(&component));
                reset_to = value_of(self.field(&component, &field)?, inherited);
                self.set_field(&entity, &component, field, reset_to.clone())?
            }
            _ => Edits::default(),
        };
        Ok((Deed { command: unshifted(world, command), reset_to }, forward, back))
    }

    fn create(&self, mut entity: Entity) -> Result<Edits, Diagnostic> {
        let (id, parent) = (entity.id.clone(), entity.parent.take());
        if let Some(parent) = &parent {
            self.world.labelled(parent)?;
        }
        let entities = match entity.prefab.clone() {
            Some(path) => expand(entity, self.prefab(&path)?, self.world.registry()),
            None => {
                let Entity { id, name, components, .. } = entity;
                vec![Blueprint { id, name, parent: None, components }]
            }
        };
        Ok((self.load(entities, parent), vec![Edit::Destroy { entity: id }]))
    }

    /// What comes back is another entity with the same label, so references to it are set anew.
    fn delete(&self, id: EntityId) -> Edits {
        let world = self.world;
        let mut entities =
            Vec::from_iter(world.subtree(id).into_iter().map(|id| world.describe(id)));
        let gone: BTreeSet<String> = entities.iter().map(|it| it.id.clone()).collect();
        let parent = entities[0].parent.take();
        let mut back = self.load(entities, parent);
        for (schema_id, schema) in world.registry().iter().filter(|(_, it)| !it.internal) {
            let refers = |field: &&Field| !field.read_only && field.kind.holds(&Kind::Entity);
            for field in schema.fields.iter().filter(refers) {
                let holders = world.tables([schema_id]).flat_map(|table| world.table_ids(table));
                for holder in
                    holders.map(|&it| world.describe(it)).filter(|it| !gone.contains(&it.id))
                {
                    let mut value = value_of(field, holder.components.get(&schema.name));
                    let mut is_cut = false;
                    field.kind.rewrite(&Kind::Entity, &mut value, &mut |it| {
                        is_cut |= it.as_str().is_some_and(|label| gone.contains(label));
                        to_number(it, |label| gone.contains(label) || world.find(label).is_some());
                    });
                    back.extend(is_cut.then(|| Edit::Set {
                        entity: (schema.role == Role::Component).then_some(holder.id),
                        component: schema.name.clone(),
                        values: json!({ &field.name: value }),
                    }));
                }
            }
        }
        (vec![Edit::Destroy { entity: world.label(id) }], back)
    }

    /// Makes `entities`, of which the first is the root. Its parent may be one that has no id.
    fn load(&self, mut entities: Vec<Blueprint>, parent: Option<String>) -> Vec<Edit> {
        let (registry, entity) = (self.world.registry(), entities[0].id.clone());
        let ids: BTreeSet<String> = entities.iter().map(|it| it.id.clone()).collect();
        let is_id = |label: &str| ids.contains(label) || self.world.find(label).is_some();
        for blueprint in &mut entities {
            // A level keeps a component that no schema knows, and its game goes without.
            blueprint.components.retain(|name, _| registry.get(name).is_some());
            for (name, fields) in &mut blueprint.components {
                in_fields(registry, name, fields, &mut |it| to_number(it, is_id));
            }
        }
        let reparent = parent.is_some().then_some(Edit::Reparent { entity, parent });
        [Edit::Load { entities }].into_iter().chain(reparent).collect()
    }

    fn set_field(
        &self,
        entity: &str,
        component: &str,
        field: String,
        value: Value,
    ) -> Result<Edits, Diagnostic> {
        let old = self.fields(entity, component)?[&field].take();
        let forward = self.set(entity, component, Map::from_iter([(field.clone(), value)]))?;
        Ok((vec![forward], vec![self.unchecked(entity, component, Map::from_iter([(field, old)]))]))
    }

    fn set(
        &self,
        entity: &str,
        component: &str,
        fields: Map<String, Value>,
    ) -> Result<Edit, Diagnostic> {
        for name in fields.keys() {
            if self.field(component, name)?.read_only {
                let cause = format!("{component}.{name} is written only by the engine.");
                return Err(Diagnostic::error("T0311", cause, "Read it, but do not set it."));
            }
        }
        match self.schema(component)?.check(&fields.clone().into()).into_iter().next() {
            Some(fault) => Err(fault.into()),
            None => Ok(self.unchecked(entity, component, fields)),
        }
    }

    fn unchecked(&self, entity: &str, component: &str, fields: Map<String, Value>) -> Edit {
        let values = for_engine(self.world, component, fields.into());
        Edit::Set { entity: Some(entity.to_owned()), component: component.to_owned(), values }
    }

    fn schema(&self, component: &str) -> Result<&Schema, Diagnostic> {
        let registry = self.world.registry();
        Ok(&registry[registry.component(component)?])
    }

    fn field(&self, component: &str, name: &str) -> Result<&Field, Diagnostic> {
        let schema = self.schema(component)?;
        schema.field(name).ok_or_else(|| {
            let remedy = suggest(name, schema.fields.iter().map(|it| it.name.as_str()));
            Diagnostic::error("T0201", format!("{component} has no field {name:?}."), remedy)
        })
    }

    /// The present values of a component that the entity must have.
    fn fields(&self, entity: &str, component: &str) -> Result<Value, Diagnostic> {
        let mut live = self.world.describe(self.world.labelled(entity)?);
        live.components.swap_remove(component).ok_or_else(|| {
            let cause = format!("{entity:?} has no component {component:?} now.");
            Diagnostic::error("T0116", cause, "Add the component first.")
        })
    }

    /// An entity that is no part of a prefab, since a level could not keep the change to one.
    fn whole(&self, label: &str) -> Result<EntityId, Diagnostic> {
        let id = self.world.labelled(label)?;
        match self.instance_of(label) {
            Some(instance) => Err(Diagnostic::error(
                "T1551",
                format!("{label:?} is a part of a prefab, and goes only with its instance."),
                format!("Select {instance:?}, or stop the game and open its prefab."),
            )),
            None => Ok(id),
        }
    }

    pub fn prefab_of(&self, id: &str) -> Option<&String> {
        self.made.get(id).or_else(|| Some(&(self.sources.entry)(id)?.prefab))?.as_ref()
    }

    pub fn instance_of<'l>(&self, label: &'l str) -> Option<&'l str> {
        let is_own = self.made.contains_key(label) || (self.sources.entry)(label).is_some();
        instances(label).map(|it| it.0).find(|id| !is_own && self.prefab_of(id).is_some())
    }

    /// What its prefab gives an instance or a part of one.
    pub fn original(&self, label: &str) -> Option<Blueprint> {
        let id = self.instance_of(label).unwrap_or(label);
        let prefab = self.prefab(self.prefab_of(id)?).ok()?;
        let bare = Entity { id: id.to_owned(), ..Entity::default() };
        expand(bare, prefab, self.world.registry()).into_iter().find(|it| it.id == label)
    }

    fn prefab(&self, path: &str) -> Result<&[Blueprint], Diagnostic> {
        let prefabs = self.sources.prefabs;
        prefabs.get(path).map(Vec::as_slice).filter(|it| !it.is_empty()).ok_or_else(|| {
            let remedy = suggest(path, prefabs.keys().map(String::as_str));
            Diagnostic::error("T0117", format!("There is no prefab {path:?}."), remedy)
        })
    }
}

//! Changes to a running game, from a test or a tool. They are logged, so a replay makes them too.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use trefoil_core::{Blueprint, Diagnostic, EntityId, Role, SchemaId, World, suggest};

use super::Entry;
use crate::Engine;

/// One change between two ticks. An `entity` is a label: an id in the level, or `#` and a number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Edit {
    /// Writes some fields of a component, which is added if it is not there. With no `entity`, it
    /// writes those of a resource.
    Set { entity: Option<String>, component: String, values: Value },
    /// Takes a component away.
    Remove { entity: String, component: String },
    /// Makes an entity, or a prefab with `components` laid over those of its root.
    Spawn { prefab: Option<String>, name: String, components: Map<String, Value> },
    /// Removes an entity and its descendants.
    Destroy { entity: String },
    /// Makes entities that keep their ids, as those of a level do.
    Load { entities: Vec<Blueprint> },
    /// Changes the name that is shown to people.
    Rename { entity: String, name: String },
    /// Moves an entity under another, or to the top. Its `Transform` stays as it is written.
    Reparent { entity: String, parent: Option<String> },
}

impl Engine {
    /// Makes a change at once, and gives the entity that it was about. Call it between ticks, and
    /// not while a replay has ticks left or the game is [revisiting](Engine::is_revisiting).
    pub fn edit(&mut self, edit: Edit) -> Result<EntityId, Diagnostic> {
        // A run that is played again has this tick's earlier edits still to come.
        self.admit(|entry| !entry.is_input());
        let outcome = self.make(&edit);
        // One that is refused is recorded too, since it may have stored some of its strings.
        self.record_entry(Entry::Edit(edit));
        outcome
    }

    pub(super) fn make(&mut self, edit: &Edit) -> Result<EntityId, Diagnostic> {
        let world = &mut self.world;
        match edit {
            Edit::Set { entity, component, values } => {
                world.check_room()?;
                let (id, schema) = match entity {
                    Some(label) => (world.labelled(label)?, world.registry().component(component)?),
                    None => (EntityId::RESOURCES, resource(world, component)?),
                };
                let fields = values.as_object().into_iter().flat_map(Map::keys);
                let mut fields = fields.filter_map(|name| world.registry()[schema].field(name));
                if let Some(field) = fields.find(|field| field.read_only) {
                    let cause =
                        format!("{component}.{} is written only by the engine.", field.name);
                    return Err(Diagnostic::error("T0311", cause, "Read it, but do not set it."));
                }
                let mut row = world.row(id, schema).unwrap_or(world.default_row(schema)).to_vec();
                world.encode_over(schema, values, &mut row)?;
                world.insert_row(id, schema, &row);
                Ok(id)
            }
            Edit::Remove { entity, component } => {
                let id = world.labelled(entity)?;
                world.remove_row(id, world.registry().component(component)?);
                Ok(id)
            }
            Edit::Spawn { prefab, name, components } => {
                world.check_room()?;
                let blueprints = self.blueprints(prefab.as_deref(), name, components.clone())?;
                let batch = self.world.prepare(&blueprints)?;
                let id = batch.ids().next().unwrap_or(EntityId::NONE);
                self.world.commit(batch);
                Ok(id)
            }
            Edit::Destroy { entity } => world.labelled(entity).inspect(|&id| world.destroy(id)),
            Edit::Load { entities } => {
                world.check_room()?;
                let mut ids = BTreeSet::new();
                let mut all = entities.iter().map(|it| it.id.as_str());
                if let Some(id) = all.find(|&id| !ids.insert(id) || world.find(id).is_some()) {
                    let cause = format!("The game already has an entity \"{id}\".");
                    return Err(Diagnostic::error("T0111", cause, "Choose another id."));
                }
                world.load(entities)?;
                Ok(entities.first().and_then(|it| world.find(&it.id)).unwrap_or(EntityId::NONE))
            }
            Edit::Rename { entity, name } => {
                world.check_room()?;
                world.labelled(entity).inspect(|&id| world.rename(id, name))
            }
            Edit::Reparent { entity, parent } => {
                let id = world.labelled(entity)?;
                let parent = parent.as_ref().map(|label| world.labelled(label)).transpose()?;
                world.set_parent(id, parent).map(|()| id)
            }
        }
    }
}

fn resource(world: &World, name: &str) -> Result<SchemaId, Diagnostic> {
    let all =
        || world.registry().iter().filter(|(_, it)| it.role == Role::Resource && !it.internal);
    all().find(|(_, schema)| schema.name == name).map(|(id, _)| id).ok_or_else(|| {
        let remedy = suggest(name, all().map(|(_, schema)| schema.name.as_str()));
        Diagnostic::error("T0206", format!("There is no resource \"{name}\"."), remedy)
    })
}

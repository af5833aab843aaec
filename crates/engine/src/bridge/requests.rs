//! The calls that carry records. They go as JSON, through the same checks as a level file.

use serde::Deserialize;
use serde_json::{Value, json};
use trefoil_core::glam::{DVec3, Vec3};
use trefoil_core::{
    Diagnostic, EntityId, FieldAt, Registry, Role, Schema, SchemaId, TICK_RATE, Transform, suggest,
};

use super::Failure;
use super::changes::Change;
use super::spawns::Spawn;
use crate::Engine;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Program,
    Suggest { name: String, known: Vec<String> },
    Fail { system: Option<usize>, failure: Failure },
    Refusal,
    Tables { schemas: Vec<SchemaId>, without: Vec<SchemaId> },
    Prefabs,
    Spawn(Spawn),
    Add { entity: EntityId, component: String, values: Value },
    Remove { entity: EntityId, component: String },
    Tag { entity: EntityId, tag: String, is_wanted: bool },
    Reparent { entity: EntityId, parent: Option<EntityId>, keeps_pose: bool },
    Reset { schema: SchemaId, values: Value },
    Level { path: Option<String>, keep: Vec<EntityId> },
    ShiftOrigin { to: DVec3 },
    Named { name: String },
    Tagged { tag: String },
    Children { entity: EntityId },
    Pose { entity: EntityId },
    Events { schema: SchemaId },
    Emit { schema: SchemaId, values: Value, after: Option<f64> },
    Call { name: String, values: Value },
    Decode { at: FieldAt, handle: u32 },
    Encode { at: FieldAt, value: Value },
    MapGet { at: FieldAt, handle: u32, key: String },
    MapSet { at: FieldAt, handle: u32, key: String, value: Value },
    MapDelete { at: FieldAt, handle: u32, key: String },
}

impl Request {
    /// Whether it can add to the world's strings, lists, timers or events.
    fn needs_room(&self) -> bool {
        match self {
            Self::Spawn(_) | Self::Add { .. } | Self::Emit { .. } | Self::MapSet { .. } => true,
            Self::Tag { is_wanted, .. } => *is_wanted,
            // Emptying a field is how a script makes room.
            Self::Encode { value, .. } | Self::Reset { values: value, .. } => {
                *value != json!([]) && *value != json!({})
            }
            _ => false,
        }
    }
}

/// What the SDK needs to evaluate a bundle: `Program` in web/sdk/src/runtime/runtime.ts.
pub fn program(code: &str, registry: &Registry) -> Value {
    let built_in = registry.schemas().len() - registry.scripted().len();
    json!({ "code": code, "registry": registry, "builtIn": built_in, "tickRate": TICK_RATE })
}

pub(super) fn malformed(why: impl std::fmt::Display) -> Diagnostic {
    let cause = format!("The engine cannot read what the script passed: {why}.");
    Diagnostic::error("T0311", cause, "Pass numbers, strings, lists and plain objects.")
}

impl Engine {
    /// Answers a request with `{"Ok": value}` or `{"Err": diagnostic}`.
    pub fn script_request(&mut self, json: &str) -> String {
        let request = serde_json::from_str(json).map_err(malformed);
        let reply = request.and_then(|request| self.serve(request));
        serde_json::to_string(&reply).expect("a reply is JSON")
    }

    fn serve(&mut self, request: Request) -> Result<Value, Diagnostic> {
        if request.needs_room() {
            self.world.check_room()?;
        }
        match request {
            Request::Program => return Ok(program(&self.scripts.code, self.world.registry())),
            Request::Suggest { name, known } => {
                return Ok(suggest(&name, known.iter().map(String::as_str)).into());
            }
            Request::Fail { system, failure } => self.script_failed(system, &failure),
            Request::Refusal => self.bridge.refusal.take().map_or(Ok(()), Err)?,
            Request::Tables { schemas, without } => {
                let has = |table, schema| self.world.column(table, schema).is_some();
                let tables = self.world.tables(schemas);
                let tables = tables.filter(|&table| !without.iter().any(|&it| has(table, it)));
                return Ok(tables.map(|table| table.0).collect());
            }
            Request::Prefabs => return Ok(self.game.prefabs.keys().cloned().collect()),
            Request::Spawn(spawn) => return Ok(self.spawn_from_json(spawn)?.0.into()),
            Request::Add { entity, component, values } => {
                let schema = self.world.registry().component(&component)?;
                let row = self.world.encode(schema, &values)?;
                self.bridge.changes.push(Change::Add { entity, schema, row });
            }
            Request::Remove { entity, component } => {
                let schema = self.world.registry().component(&component)?;
                self.bridge.changes.push(Change::Remove { entity, schema });
            }
            Request::Tag { entity, tag, is_wanted } => {
                self.bridge.changes.push(Change::Tag { entity, tag, is_wanted });
            }
            Request::Reparent { entity, parent, keeps_pose } => {
                self.world.check_parent(entity, parent)?;
                self.bridge.changes.push(Change::Reparent { entity, parent, keeps_pose });
            }
            Request::Reset { schema, values } => self.reset(schema, &values)?,
            Request::Level { path, keep } => self.queue_level(path, keep)?,
            Request::ShiftOrigin { to } => self.queue_shift(to)?,
            Request::Named { name } => return Ok(ids(self.world.all_named(&name))),
            Request::Tagged { tag } => return Ok(ids(self.world.tagged(&tag))),
            Request::Children { entity } => return Ok(ids(self.world.children(entity))),
            Request::Pose { entity } => return Ok(self.pose(entity).into()),
            Request::Events { schema } => {
                let rows = self.world.event_rows(schema);
                return Ok(rows.map(|row| self.world.decode(schema, row)).collect());
            }
            Request::Emit { schema, values, after } => return self.emit(schema, &values, after),
            Request::Call { name, values } => return self.world.call(&name, &values),
            Request::Decode { at, handle } => return Ok(self.world.decode_handle(at, handle)?),
            Request::Encode { at, value } => {
                return Ok(self.world.encode_field(at, &value)?.into());
            }
            // A list of one value or none, since a value can itself be null.
            Request::MapGet { at, handle, key } => {
                return Ok(self.world.map_get(at, handle, &key)?.into_iter().collect());
            }
            Request::MapSet { at, handle, key, value } => {
                return Ok(self.world.map_with(at, handle, &key, Some(&value))?.into());
            }
            Request::MapDelete { at, handle, key } => {
                return Ok(self.world.map_with(at, handle, &key, None)?.into());
            }
        }
        Ok(Value::Null)
    }

    /// `Pose` in web/sdk/src/api/world.d.ts.
    fn pose(&self, entity: EntityId) -> Option<Value> {
        self.world.locate(entity)?;
        let Transform { position, rotation, scale } = self.world.pose(entity);
        let forward = rotation * Vec3::NEG_Z;
        Some(
            json!({ "position": position, "rotation": rotation, "scale": scale, "forward": forward }),
        )
    }

    /// Emits an event now, or starts a timer that will and gives the timer's id.
    fn emit(
        &mut self,
        id: SchemaId,
        values: &Value,
        after: Option<f64>,
    ) -> Result<Value, Diagnostic> {
        self.schema(id)?;
        let row = self.world.encode(id, values)?;
        let Some(seconds) = after else {
            self.world.emit_row(id, &row);
            return Ok(Value::Null);
        };
        Ok(self.world.start_timer(seconds, false, id, &row).0.into())
    }

    fn schema(&self, id: SchemaId) -> Result<&Schema, Diagnostic> {
        self.world.registry().schemas().get(id.index()).ok_or_else(|| malformed("no such schema"))
    }

    /// Gives a resource `values`, and its defaults for the rest.
    fn reset(&mut self, id: SchemaId, values: &Value) -> Result<(), Diagnostic> {
        let Schema { name, role, fields, .. } = self.schema(id)?;
        if *role != Role::Resource || fields.iter().any(|field| field.read_only) {
            let cause = format!("{name} is written only by the engine.");
            return Err(Diagnostic::error("T0311", cause, "Read it, but do not reset it."));
        }
        let row = self.world.encode(id, values)?;
        self.world.insert_row(EntityId::RESOURCES, id, &row);
        Ok(())
    }
}

fn ids(entities: impl IntoIterator<Item = EntityId>) -> Value {
    entities.into_iter().map(|id| id.0).collect()
}

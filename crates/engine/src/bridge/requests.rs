//! The calls that carry records. They go as JSON, through the same checks as a level file.

use serde::Deserialize;
use serde_json::{Value, json};
use trefoil_core::glam::Vec3;
use trefoil_core::{
    Diagnostic, EntityId, Registry, Schema, SchemaId, TICK_RATE, Transform, suggest,
};

use super::Failure;
use super::changes::{Change, Spawn};
use crate::Engine;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
enum Request {
    Program,
    Suggest { name: String, known: Vec<String> },
    Fail { system: Option<usize>, failure: Failure },
    Refusal,
    Tables { schemas: Vec<SchemaId> },
    Spawn(Spawn),
    Add { entity: EntityId, component: String, values: Value },
    Remove { entity: EntityId, component: String },
    Pose { entity: EntityId },
    Events { schema: SchemaId },
    Emit { schema: SchemaId, values: Value, after: Option<f64> },
    Call { name: String, values: Value },
    ReadList { schema: SchemaId, offset: usize, handle: u32 },
    StoreList { schema: SchemaId, offset: usize, items: Value },
}

impl Request {
    /// Whether it can add to the world's strings, lists, timers or events.
    fn needs_room(&self) -> bool {
        match self {
            Self::Spawn(_) | Self::Add { .. } | Self::Emit { .. } => true,
            // Emptying a field is how a script makes room.
            Self::StoreList { items, .. } => items.as_array().is_none_or(|items| !items.is_empty()),
            _ => false,
        }
    }
}

/// What the SDK needs to evaluate a bundle: `Program` in web/sdk/src/runtime/runtime.ts.
pub fn program(code: &str, registry: &Registry) -> Value {
    let built_in = registry.schemas().len() - registry.scripted().len();
    json!({ "code": code, "registry": registry, "builtIn": built_in, "tickRate": TICK_RATE })
}

fn malformed(why: impl std::fmt::Display) -> Diagnostic {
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
            Request::Tables { schemas } => {
                return Ok(self.world.tables(schemas).map(|table| table.0).collect());
            }
            Request::Spawn(spawn) => return Ok(self.queue_spawn(spawn)?.0.into()),
            Request::Add { entity, component, values } => {
                let schema = self.world.registry().component(&component)?;
                let row = self.world.encode(schema, &values)?;
                self.bridge.changes.push(Change::Add { entity, schema, row });
            }
            Request::Remove { entity, component } => {
                let schema = self.world.registry().component(&component)?;
                self.bridge.changes.push(Change::Remove { entity, schema });
            }
            Request::Pose { entity } => return Ok(self.pose(entity).into()),
            Request::Events { schema } => {
                let rows = self.world.event_rows(schema);
                return Ok(rows.map(|row| self.world.decode(schema, row)).collect());
            }
            Request::Emit { schema, values, after } => return self.emit(schema, &values, after),
            Request::Call { name, values } => return self.world.call(&name, &values),
            Request::ReadList { schema, offset, handle } => {
                let name = self.field_at(schema, offset)?;
                let mut row = vec![0; self.schema(schema)?.words()];
                row[offset] = handle;
                return Ok(self.world.decode(schema, &row)[name].take());
            }
            Request::StoreList { schema, offset, items } => {
                let values = json!({ self.field_at(schema, offset)?: items });
                return Ok(self.world.encode(schema, &values)?[offset].into());
            }
        }
        Ok(Value::Null)
    }

    /// `Pose` in web/sdk/src/api/world.d.ts.
    fn pose(&self, entity: EntityId) -> Option<Value> {
        self.world.locate(entity)?;
        let Transform { position, rotation, scale } = self.world.pose(entity);
        let vector = |v: Vec3| json!({ "x": v.x, "y": v.y, "z": v.z });
        Some(json!({
            "position": vector(position),
            "rotation": { "x": rotation.x, "y": rotation.y, "z": rotation.z, "w": rotation.w },
            "scale": vector(scale),
            "forward": vector(rotation * Vec3::NEG_Z),
        }))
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

    /// The name of the field that starts `offset` words into a row.
    fn field_at(&self, id: SchemaId, offset: usize) -> Result<&str, Diagnostic> {
        let found = self.schema(id)?.layout().find(|(_, words)| words.start == offset);
        found.map(|(field, _)| field.name.as_str()).ok_or_else(|| malformed("no such field"))
    }
}

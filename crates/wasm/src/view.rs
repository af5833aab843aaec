//! What view scripts read, and the messages that they send.
//! The other end is `web/runtime/src/view/reader.ts`. Nothing here changes the world.

use std::cell::Cell;

use serde::Deserialize;
use serde_json::{Value, json};
use trefoil_core::{Diagnostic, EntityId, Name, Role, SchemaId, Transform, World, suggest};
use wasm_bindgen::prelude::*;

use crate::Engine;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
enum Request {
    Find { name: String },
    Tagged { tag: String },
    Entity { entity: EntityId },
    Get { entity: EntityId, component: String },
    Resource { name: String },
    Query { components: Vec<String> },
    Event { name: String },
    Events { names: Vec<String> },
    Send { event: String, values: Value },
    Files,
}

#[wasm_bindgen]
impl Engine {
    /// Answers a request with `{"Ok": value}` or `{"Err": diagnostic}`.
    #[wasm_bindgen(js_name = viewRequest)]
    pub fn view_request(&mut self, json: &str) -> String {
        let request = serde_json::from_str(json).map_err(|error| {
            let cause = format!("The engine cannot read what the view passed: {error}.");
            Diagnostic::error("T0311", cause, "Pass entities, strings and plain objects.")
        });
        json!(request.and_then(|request| self.serve_view(request))).to_string()
    }

    /// The address of where an entity is drawn, until the next call; 0 if it is gone.
    #[wasm_bindgen(js_name = viewPose)]
    pub fn view_pose(&self, entity: u32, alpha: f32) -> usize {
        thread_local! {
            static POSE: Cell<Transform> = Cell::default();
        }
        let (world, id) = (self.engine.world(), EntityId(entity));
        if !world.is_alive(id) {
            return 0;
        }
        POSE.set(self.framer.pose(id, alpha).unwrap_or_else(|| world.pose(id)));
        POSE.with(|pose| pose.as_ptr().expose_provenance())
    }
}

impl Engine {
    fn serve_view(&mut self, request: Request) -> Result<Value, Diagnostic> {
        let world = self.engine.world();
        let read = |entity, schema| world.row(entity, schema).map(|row| world.decode(schema, row));
        Ok(match request {
            Request::Find { name } if name.is_empty() => Value::Null,
            Request::Find { name } => json!(world.find(&name).or_else(|| world.find_named(&name))),
            Request::Tagged { tag } => json!(world.tagged(&tag)),
            Request::Entity { entity } => json!(world.is_alive(entity).then(|| {
                let name = world.get::<Name>(entity).map_or("", |it| world.arena.text(it.name));
                json!({ "name": name, "parent": world.parent(entity) })
            })),
            Request::Get { entity, component } => {
                json!(read(entity, schema(world, &component, Role::Component)?))
            }
            Request::Resource { name } => {
                json!(read(EntityId::RESOURCES, schema(world, &name, Role::Resource)?))
            }
            Request::Query { components } => {
                let schemas = components.iter().map(|name| schema(world, name, Role::Component));
                let schemas = schemas.collect::<Result<Vec<_>, _>>()?;
                let row = |&id| {
                    schemas
                        .iter()
                        .map(|&it| json!(read(id, it)))
                        .chain([json!(id)])
                        .collect::<Value>()
                };
                world.tables(&schemas).flat_map(|table| world.table_ids(table)).map(row).collect()
            }
            Request::Event { name } => schema(world, &name, Role::Event).map(|_| Value::Null)?,
            Request::Events { names } => {
                let of_last_tick = |name: &String| {
                    let id = world.registry().id(name).into_iter();
                    id.flat_map(|id| world.event_rows(id).map(move |row| world.decode(id, row)))
                        .collect::<Value>()
                };
                names.iter().map(of_last_tick).collect()
            }
            Request::Send { event, values } => json!(self.engine.send(&event, &values)?),
            Request::Files => json!(self.engine.game().files),
        })
    }
}

fn schema(world: &World, name: &str, role: Role) -> Result<SchemaId, Diagnostic> {
    let known = || world.registry().iter().filter(|(_, schema)| schema.role == role);
    known().find(|(_, schema)| schema.name == name).map(|(id, _)| id).ok_or_else(|| {
        let cause = format!("The game has no {} \"{name}\".", format!("{role:?}").to_lowercase());
        Diagnostic::error("T0206", cause, suggest(name, known().map(|(_, it)| it.name.as_str())))
    })
}

//! A level before a viewport of 800 × 600 pixels. Commands are applied to its JSON, which is loaded anew.

use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_engine::{Engine, Game};
use trefoil_frame::Framer;
use trefoil_viewport::{Staged, Viewport};

pub struct Desk {
    pub entities: Value,
    pub engine: Engine,
    pub framer: Framer,
    pub viewport: Viewport,
    pub is_prefab: bool,
}

/// A unit cube with a collider.
pub fn cube(id: &str, position: [f32; 3]) -> Value {
    let components = json!({ "Transform": { "position": position }, "Shape": {}, "Collider": {} });
    json!({ "id": id, "components": components })
}

/// Its top is at a height of zero.
pub fn floor() -> Value {
    json!({ "id": "floor", "components": {
        "Transform": { "position": [0, -0.5, 0] },
        "Shape": { "size": [40, 1, 40] }, "Collider": { "size": [40, 1, 40] } } })
}

fn start(entities: &Value) -> (Engine, Framer) {
    // A triangle that stands on the X axis, faces +Z and fills half of its box.
    let sail = json!({
        "hash": "1", "min": [0, 0, 0], "max": [2, 2, 0], "parts": [],
        "vertices": [[0, 0, 0], [2, 0, 0], [0, 2, 0]], "triangles": [[0, 1, 2]] });
    let game =
        json!({ "level": "a.level.json", "entities": entities, "models": { "sail.glb": sail } });
    let mut engine = Engine::new(serde_json::from_value::<Game>(game).unwrap(), 0).unwrap();
    let framer = Framer::new(engine.world_mut());
    (engine, framer)
}

impl Desk {
    /// Looks at the origin from above and to the right.
    pub fn new(entities: Value) -> Self {
        let (engine, framer) = start(&entities);
        let mut desk =
            Self { entities, engine, framer, viewport: Viewport::default(), is_prefab: false };
        desk.ask(json!({ "op": "resize", "size": [800, 600] }));
        desk.tools(json!({}));
        desk
    }

    pub fn world(&self) -> &World {
        self.engine.world()
    }

    pub fn ask(&mut self, request: Value) -> Value {
        let request = serde_json::from_value(request).unwrap();
        let (viewport, staged) = self.parts();
        viewport.answer(staged, request)
    }

    /// Only "cart" is an instance.
    pub fn parts(&mut self) -> (&mut Viewport, Staged<'_>) {
        let (world, framer, is_prefab) = (self.engine.world(), &self.framer, self.is_prefab);
        (
            &mut self.viewport,
            Staged { world, framer, is_instance: &|label| label == "cart", is_prefab },
        )
    }

    /// Lays settings of tools and of layers over the usual ones.
    pub fn tools(&mut self, changes: Value) {
        let mut all = json!({
            "tool": "move", "space": "world", "snaps": false,
            "moveStep": 0.5, "rotateStep": 15, "scaleStep": 0.25,
            "icons": true, "colliders": false, "lights": false, "cameras": false });
        all.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.ask(json!({ "op": "configure", "tools": all, "layers": all }));
    }

    pub fn select(&mut self, ids: &[&str]) {
        self.ask(json!({ "op": "select", "ids": ids }));
    }

    pub fn look(&mut self, yaw: f32, pitch: f32, is_flat: bool) {
        self.ask(json!({ "op": "look", "from": {
            "target": [0, 0, 0], "yawDegrees": yaw, "pitchDegrees": pitch,
            "distance": 12, "isFlat": is_flat } }));
    }

    pub fn pixel(&mut self, point: [f32; 3]) -> Vec2 {
        serde_json::from_value(self.ask(json!({ "op": "project", "point": point }))).unwrap()
    }

    pub fn click(&mut self, point: [f32; 3]) -> Value {
        let at = self.pixel(point);
        self.ask(json!({ "op": "pick", "at": at, "isAdding": false }))
    }

    /// Drags from the pixel of one point to that of another, checks which handle that took, and
    /// applies the result.
    pub fn drag(&mut self, handle: &str, from: [f32; 3], to: [f32; 3], keys: Value) -> Value {
        let (from, to) = (self.pixel(from), self.pixel(to));
        assert_eq!(self.ask(json!({ "op": "press", "at": from })), handle);
        let mut last = Value::Null;
        for share in [0.3, 0.6, 1.0] {
            last = self.ask(json!({ "op": "drag", "at": from.lerp(to, share), "keys": keys }));
        }
        self.ask(json!({ "op": "release" }));
        self.apply(&last["commands"]);
        last
    }

    /// The metres that an arrow of a gizmo spans at a point.
    pub fn arrow(&mut self, at: [f32; 3]) -> f32 {
        let lookout = self.ask(json!({ "op": "lookout" }));
        let shot = serde_json::from_value::<trefoil_viewport::Lookout>(lookout).unwrap().shot();
        let depth = shot.project(at.into(), 1.0).unwrap().z;
        92.0 * 2.0 * shot.half_size(depth, 1.0).y / 600.0
    }

    pub fn apply(&mut self, commands: &Value) {
        let entities = self.entities.as_array_mut().unwrap();
        for command in commands.as_array().unwrap() {
            if command["op"] == "create" {
                entities.push(command.clone());
                continue;
            }
            let entity = entities.iter_mut().find(|it| it["id"] == command["entity"]).unwrap();
            let component = &mut entity["components"][command["component"].as_str().unwrap()];
            match command["field"].as_str() {
                Some(field) => {
                    assert!(component.is_object(), "a file would refuse {command}");
                    component[field] = command["value"].clone();
                }
                None => *component = command["fields"].clone(),
            }
        }
        (self.engine, self.framer) = start(&self.entities);
    }

    /// A component as its file would have it.
    pub fn written(&self, id: &str, component: &str) -> Value {
        let entity = self.entities.as_array().unwrap().iter().find(|it| it["id"] == id).unwrap();
        entity["components"][component].clone()
    }

    pub fn position(&self, id: &str) -> Vec3 {
        self.world().pose(self.world().find(id).unwrap()).position
    }
}

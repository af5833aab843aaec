//! A small game with a few fields to bind, and a host that runs no script.

use serde_json::{Value, json};
use trefoil_core::glam::{Vec2, Vec3};
use trefoil_core::{Camera, CameraShot, Transform};
use trefoil_engine::{Edit, Engine, Game, Step};
use trefoil_ui::{Picture, View, headless};

/// The game, with `definitions` by path.
pub fn game(definitions: Value) -> Game {
    let field = |name: &str, kind: &str| json!({ "name": name, "kind": kind });
    let item =
        json!({ "kind": "record", "fields": [field("name", "text"), field("price", "i32")] });
    let schemas = json!([
        { "name": "Run", "role": "resource", "fields": [
            field("score", "i32"), field("seconds", "f32"), field("name", "text"), field("easy", "bool"),
            { "name": "speed", "kind": "f32", "default": 2, "min": 1, "max": 5 },
            { "name": "phase", "kind": "enum", "options": ["ready", "over"] },
            { "name": "wares", "kind": "list", "item": item },
            { "name": "bag", "kind": "map", "item": { "kind": "i32" } },
        ] },
        { "name": "Bought", "role": "event", "fields": [field("name", "text"), field("price", "i32")] },
    ]);
    let entities = json!([
        { "id": "player", "name": "Ada", "components": {
            "Transform": { "position": [1, 2, -10] }, "Health": { "current": 2, "max": 5 } } },
        { "id": "north-gate", "name": "Gate", "components": { "Health": { "current": 9, "max": 9 } } },
    ]);
    let scripts = json!({ "code": "", "lines": Game::default().scripts.lines, "schemas": schemas, "systems": [] });
    let game = json!({
        "name": "Yard", "level": "yard.level.json", "entities": entities, "scripts": scripts,
        "levels": { "cave.level.json": [] }, "definitions": definitions,
    });
    serde_json::from_value(game).unwrap()
}

pub fn start(definitions: Value) -> Engine {
    Engine::new(game(definitions), 0).unwrap()
}

/// A game whose one screen is a HUD of `children`.
pub fn with_hud(children: Value) -> Engine {
    start(json!({ "ui/hud.screen.json": { "children": children } }))
}

pub fn tick(engine: &mut Engine) {
    while engine.resume() != Step::Done {}
}

pub fn set_run(engine: &mut Engine, values: Value) {
    engine.edit(Edit::Set { entity: None, component: "Run".into(), values }).unwrap();
}

pub fn texts(engine: &Engine) -> Vec<String> {
    let seen = headless::read(engine.world(), "Yard").into_iter();
    seen.map(|it| it.text).filter(|text| !text.is_empty()).collect()
}

pub fn click(engine: &mut Engine, target: &str) {
    engine.act(headless::operate(engine.world(), target, None, None).unwrap());
}

pub fn is_open(engine: &Engine, screen: &str) -> bool {
    headless::is_open(engine.world(), screen).unwrap()
}

/// A page of 800 by 400 pixels, whose camera is at the origin.
pub struct Page {
    pub engine: Engine,
    pub view: View,
}

impl Page {
    pub fn open(engine: Engine, told: Value, settings: &str) -> Self {
        let view = View::new(engine.world(), "Yard", &[], told, settings);
        let mut page = Self { engine, view };
        page.enter();
        page
    }

    pub fn frame(&mut self, seconds: f32) -> Value {
        let world = self.engine.world();
        let camera = Camera { fov_degrees: 90.0, ..Camera::default() };
        let shot = CameraShot::new(&camera, &Transform::at(Vec3::ZERO));
        let position = &|id| world.pose(id).position;
        self.view.update(world, seconds, &Picture { size: Vec2::new(800.0, 400.0), shot, position })
    }

    /// Gives what the game hears.
    pub fn control(&mut self, name: &str, x: f32, y: f32) -> Option<String> {
        let heard = self.view.control(self.engine.world(), name, Vec2::new(x, y));
        let heard = heard.map(str::to_owned);
        self.enter();
        heard
    }

    pub fn tap(&mut self, name: &str) -> Option<String> {
        let heard = self.control(name, 1.0, 0.0);
        self.control(name, 0.0, 0.0);
        heard
    }

    pub fn operate(&mut self, screen: &str, path: &[u32], value: Value) {
        self.view.operate(self.engine.world(), screen, path, &value);
        self.enter();
    }

    fn enter(&mut self) {
        self.view.actions.drain(..).for_each(|action| self.engine.act(action));
    }
}

/// Every value that a patch gives the fact `name`.
pub fn facts(patch: &Value, name: &str) -> Vec<Value> {
    let children = patch["children"].as_array().into_iter().flatten();
    let own = patch["facts"].get(name).cloned();
    own.into_iter().chain(children.flat_map(|child| facts(child, name))).collect()
}

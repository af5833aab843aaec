//! A page's stage against the document's own `Editor`, which stands for the workspace.

#![allow(clippy::approx_constant, reason = "rotations are compared as files round them")]

mod following;
mod gestures;
mod rows;
mod sublevels;

use std::collections::BTreeMap;

use serde_json::{Value, json};
use trefoil_core::{Blueprint, Diagnostic, Registry, Transform, World};
use trefoil_document::{
    Command, Context, Delta, Editor, Kind, Loader, MIGRATIONS, Scene, Source, Transaction, Ulids,
};
use trefoil_engine::{Engine, Game};
use trefoil_replica::{Inspected, Plan, Stage, Synced};

const LEVEL: &str = "scenes/main.level.json";
const LAMP: &str = "prefabs/lamp.prefab.json";

fn lamp() -> Value {
    json!([
        { "id": "post", "name": "Lamp", "components": { "Transform": { "position": [0, 1, 0] } } },
        { "id": "bulb", "name": "Bulb", "parent": "post",
          "components": { "PointLight": { "intensity": 2 }, "Shape": { "kind": "sphere" } } },
    ])
}

/// A turned and scaled boat with a mast, an instance with overrides, and a joint between entities.
fn harbour() -> Value {
    json!([
        { "id": "flag", "parent": "mast", "components": { "Transform": { "position": [0, 3, 0] } } },
        { "id": "boat", "name": "Boat", "components": { "Shape": {}, "Transform":
            { "position": [10, 0, 0], "rotation": [0, 0.70710677, 0, 0.70710677], "scale": [2, 2, 2] } } },
        { "id": "mast", "name": "Mast", "note": "Tall", "parent": "boat",
          "components": { "Transform": { "position": [1, 0, 0] }, "Joint": { "connected": "boat" } } },
        { "id": "lamp", "prefab": LAMP, "components": { "Transform": { "scale": [1, 2, 1] } },
          "overrides": { "bulb": { "PointLight": { "intensity": 5 }, "Shape": null, "Health": { "max": 7 } } } },
        { "id": "crate", "name": "Crate", "components": { "Transform": { "position": [0.1, 0.2, 0.3] } } },
    ])
}

fn file(kind: &str, entities: &Value) -> String {
    json!({ "kind": kind, "version": 1, "entities": entities }).to_string()
}

/// A workspace with one open file, and a page that shows it.
struct Desk {
    path: &'static str,
    registry: Registry,
    files: BTreeMap<String, Vec<u8>>,
    editor: Editor,
    stage: Stage,
    engine: Engine,
}

impl Desk {
    fn new(entities: &Value) -> Self {
        Self::open(LEVEL, &file("Level", entities))
    }

    fn open(path: &'static str, text: &str) -> Self {
        let source = Source::new(path, text.as_bytes()).unwrap();
        let scene = Scene::read(source, Kind::of_path(path).unwrap(), MIGRATIONS).unwrap();
        let mut desk = Self {
            path,
            registry: trefoil_engine::registry(&[]).unwrap(),
            files: BTreeMap::new(),
            editor: Editor::new(path, scene),
            stage: Stage::default(),
            engine: Engine::new(Game::default(), 0).unwrap(),
        };
        desk.save_lamp(&lamp());
        desk.stage.read(path, text).unwrap();
        desk.stage.show(path);
        desk.sync();
        desk
    }

    fn save_lamp(&mut self, entities: &Value) {
        self.files.insert(LAMP.into(), file("Prefab", entities).into());
        let mut loader = Loader::new(&self.registry, &mut self.files);
        loader.prefab(LAMP).unwrap();
        self.stage.restock(Game { prefabs: loader.prefabs, ..Game::default() });
    }

    fn sync(&mut self) -> Synced {
        self.stage.sync(&mut self.engine).unwrap()
    }

    fn world(&self) -> &World {
        self.engine.world()
    }

    fn text(&mut self) -> String {
        self.editor.write(&self.registry)
    }

    /// Changes the file, and gives what the journal would say of it.
    fn change(&mut self, commands: Vec<Command>) -> Result<Delta, Vec<Diagnostic>> {
        let before = self.editor.outline(&self.registry);
        let ids = &mut Ulids::new(0, self.editor.history().count() as u128 * 1000);
        let context = &mut Context { registry: &self.registry, files: &mut self.files, ids };
        self.editor.apply(Transaction { name: String::new(), commands }, context)?;
        Ok(Delta::between(&before, &self.editor.outline(&self.registry)))
    }

    /// Takes in a change as the page does.
    fn hear(&mut self, delta: &Delta) -> Synced {
        if !self.stage.apply(self.path, delta) {
            assert!(delta.has_more, "a delta that says it all was not taken: {delta:?}");
            let text = self.text();
            self.stage.read(self.path, &text).unwrap();
        }
        self.sync()
    }

    fn plan(&self, gesture: Value) -> Result<Plan, Diagnostic> {
        self.stage.plan(self.world(), serde_json::from_value(gesture).unwrap())
    }

    /// Carries a gesture all the way, and checks that the page showed its result from the start.
    fn perform(&mut self, gesture: Value) -> Vec<String> {
        let Plan { commands, made } = self.plan(gesture).unwrap();
        self.stage.expect(1, commands.clone());
        self.sync();
        let guessed = self.seen();
        let delta = self.change(commands).unwrap();
        self.hear(&delta);
        assert_eq!(self.seen(), guessed, "with the change and its guess");
        self.stage.settle(self.path, 1);
        self.sync();
        assert_eq!(self.seen(), guessed, "with the change alone");
        self.assert_in_step();
        made
    }

    /// The entities of the page's world, in the order of the hierarchy.
    fn seen(&mut self) -> Vec<Blueprint> {
        let world = self.engine.world();
        let rows = self.stage.tree(world).search("", usize::MAX).into_iter();
        rows.map(|row| world.describe(world.find(&row.id).unwrap())).collect()
    }

    /// The page has what a game that is loaded from the file has.
    fn assert_in_step(&mut self) {
        let text = self.text();
        self.files.insert(self.path.into(), text.into());
        let mut loader = Loader::new(&self.registry, &mut self.files);
        let entities = match self.path {
            LEVEL => loader.level(LEVEL).unwrap(),
            _ => loader.prefab(self.path).unwrap().to_vec(),
        };
        let ids = |entities: &[Blueprint]| Vec::from_iter(entities.iter().map(|it| it.id.clone()));
        let own =
            self.stage.shown().unwrap().blueprints(&self.stage.stock().prefabs, &self.registry);
        assert_eq!(ids(&own), ids(&entities));
        let loaded = Engine::new(Game { entities, ..Game::default() }, 0).unwrap();
        let [mut shown, mut loaded] = [self.engine.entities(), loaded.entities()];
        for entities in [&mut shown, &mut loaded] {
            entities.sort_by(|a, b| a.id.cmp(&b.id));
        }
        assert_eq!(shown, loaded);
        assert_eq!(self.stage.problems(), []);
    }

    fn entity(&self, id: &str) -> Inspected {
        self.stage.inspect(self.world(), id).unwrap()
    }

    fn pose(&self, id: &str) -> Transform {
        self.world().pose(self.world().find(id).unwrap())
    }

    /// The listed rows, each with a dot for every ancestor.
    fn rows(&mut self) -> String {
        let rows = self.stage.tree(self.engine.world()).rows(0..usize::MAX).into_iter();
        Vec::from_iter(rows.map(|row| ".".repeat(row.depth as usize) + &row.id)).join(" ")
    }

    fn codes(&self) -> Vec<String> {
        self.stage.problems().iter().map(|problem| problem.code.to_string()).collect()
    }
}

fn commands(list: Value) -> Vec<Command> {
    serde_json::from_value(list).unwrap()
}

fn set(entity: &str, component: &str, field: &str, value: Value) -> Value {
    json!({ "op": "setField", "entity": entity, "component": component, "field": field, "value": value })
}

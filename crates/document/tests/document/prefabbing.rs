//! Making, applying and unpacking: none of them may change what a level flattens to, but for ids.

use serde_json::{Value, json};
use trefoil_core::Diagnostic;
use trefoil_document::{Kind, Loader, MIGRATIONS, Overrides, Prefabber, Scene, Source, Ulids};

use crate::{LEVEL, Memory, REGISTRY, level, load, memory, prefab};

const NEW: &str = "new.prefab.json";
const LAMP: &str = "lamp.prefab.json";
const BOAT: &str = "boat.prefab.json";

struct Project(Memory);

impl Project {
    /// A level, a lamp, and a boat that has a lamp.
    fn new(entities: &[&str]) -> Self {
        let lamp = prefab(&[
            r#"{ "id": "post", "name": "Lamp", "components": { "Transform": {}, "Follow": { "target": "bulb" } } }"#,
            r#"{ "id": "bulb", "parent": "post", "components": { "Transform": { "position": [0, 2, 0] }, "Lamp": { "power": 5 } } }"#,
        ]);
        let boat = prefab(&[
            r#"{ "id": "hull", "components": { "Lamp": {} } }"#,
            r#"{ "id": "light", "parent": "hull", "prefab": "lamp.prefab.json" }"#,
        ]);
        Self(memory(&[(LEVEL, &level(entities)), (LAMP, &lamp), (BOAT, &boat)]))
    }

    fn scene(&self, path: &str) -> Scene {
        let source = Source::new(path, &self.0[path]).unwrap();
        Scene::read(source, Kind::of_path(path).unwrap(), MIGRATIONS).unwrap()
    }

    fn save(&mut self, path: &str, scene: &Scene) {
        self.0.insert(path.to_owned(), scene.write(&REGISTRY).into_bytes());
    }

    fn with<T>(&self, work: impl FnOnce(Prefabber) -> T) -> T {
        let mut files = self.0.clone();
        let mut loader = Loader::new(&REGISTRY, &mut files);
        loader.level(LEVEL).unwrap();
        work(Prefabber { scene: &self.scene(LEVEL), prefabs: &loader.prefabs, registry: &REGISTRY })
    }

    fn make(&mut self, chosen: &[&str]) -> Result<String, Diagnostic> {
        let chosen = Vec::from_iter(chosen.iter().map(|&id| id.to_owned()));
        let made = self.with(|it| it.make(&chosen, (NEW, "new"), &mut Ulids::new(0, 0)))?;
        self.save(LEVEL, &made.scene);
        self.save(NEW, &made.prefab);
        Ok(made.instance)
    }

    fn apply(&mut self, entity: &str, part: &[&str]) -> Result<Vec<Diagnostic>, Diagnostic> {
        let which =
            Overrides { entity, component: part.first().copied(), field: part.get(1).copied() };
        let path = self.with(|it| it.prefab_of(entity).map(str::to_owned))?;
        let applied = self.with(|it| it.apply(which, &self.scene(&path)))?;
        self.save(LEVEL, &applied.scene);
        self.save(&path, &applied.prefab);
        Ok(applied.warnings)
    }

    fn unpack(&mut self, id: &str) -> Result<(), Diagnostic> {
        let scene = self.with(|it| it.unpack(id, &self.scene(it.prefab_of(id)?)))?;
        self.save(LEVEL, &scene);
        Ok(())
    }

    /// The level's entities by id, with their defaults filled in.
    fn flat(&self) -> Value {
        let (entities, diagnostics) = load(self.0.clone());
        assert_eq!(diagnostics, []);
        let spelled = entities.unwrap().into_iter().map(|mut entity| {
            for (name, fields) in &mut entity.components {
                for field in &REGISTRY.get(name).unwrap().fields {
                    let value = fields.get(&field.name).unwrap_or(&field.default);
                    fields[&field.name] = field.kind.canonical(value);
                }
            }
            (entity.id.clone(), json!(entity))
        });
        spelled.collect()
    }

    fn written(&self, path: &str, id: &str) -> Value {
        let file: Value = serde_json::from_slice(&self.0[path]).unwrap();
        file["entities"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap().clone()
    }
}

fn renamed(flat: &Value, ids: &[(&str, &str)]) -> Value {
    let rename = |text: String, (old, new): &(&str, &str)| {
        text.replace(&format!("{old:?}"), &format!("{new:?}"))
    };
    serde_json::from_str(&ids.iter().fold(flat.to_string(), rename)).unwrap()
}

#[test]
fn one_entity_becomes_an_instance_with_references_kept_both_ways() {
    let mut project = Project::new(&[
        r#"{ "id": "dock" }"#,
        r#"{ "id": "cart", "name": "Cart", "parent": "dock", "components": { "Transform": { "position": [1, 2, 3], "scale": [2, 2, 2] } } }"#,
        r#"{ "id": "dog", "components": { "Follow": { "others": ["cart", "wheel", "light/bulb"] } } }"#,
        r#"{ "id": "wheel", "parent": "cart", "components": { "Follow": { "target": "cart", "others": ["dog", "wheel"] } } }"#,
        r#"{ "id": "light", "parent": "wheel", "prefab": "lamp.prefab.json", "overrides": { "bulb": { "Follow": { "target": "dock" } } } }"#,
    ]);
    let before = project.flat();
    assert_eq!(project.make(&["wheel", "cart"]).unwrap(), "cart");
    let ids = [("wheel", "cart/wheel"), ("light", "cart/light"), ("light/bulb", "cart/light/bulb")];
    assert_eq!(project.flat(), renamed(&before, &ids));
    assert_eq!(project.scene(LEVEL).entities.len(), 3);
    assert_eq!(
        project.written(NEW, "cart")["components"],
        json!({ "Transform": { "scale": [2, 2, 2] } })
    );
    assert_eq!(
        project.written(NEW, "wheel")["components"]["Follow"]["others"],
        json!([null, "wheel"])
    );
}

#[test]
fn several_entities_get_a_root_below_their_middle_and_stay_where_they_are() {
    let mut project = Project::new(&[
        r#"{ "id": "room", "components": { "Transform": { "position": [100, 0, 0] } } }"#,
        r#"{ "id": "chair", "parent": "room", "components": { "Transform": { "position": [2, 1, 0] } } }"#,
        r#"{ "id": "light", "parent": "room", "prefab": "lamp.prefab.json", "components": { "Transform": { "position": [6, 0, 4], "scale": [2, 2, 2] } } }"#,
        r#"{ "id": "moth", "parent": "light/bulb" }"#,
    ]);
    let id = project.make(&["chair", "moth"]).unwrap();
    let flat = project.flat();
    let transform = |id: &str| &flat[id]["components"]["Transform"];
    assert_eq!(flat[&id]["parent"], "room");
    assert_eq!(transform(&id)["position"], json!([4, 1, 2]));
    assert_eq!(transform(&format!("{id}/chair"))["position"], json!([-2, 0, -2]));
    assert_eq!(transform(&format!("{id}/moth"))["position"], json!([2, 3, 2]));
    assert_eq!(transform(&format!("{id}/moth"))["scale"], json!([2, 2, 2]));
}

#[test]
fn a_prefab_of_an_instance_unpacks_to_that_instance_again() {
    let mut project = Project::new(&[
        r#"{ "id": "a", "prefab": "lamp.prefab.json", "overrides": { "bulb": { "Lamp": { "power": 9 } } } }"#,
        r#"{ "id": "dog", "components": { "Follow": { "target": "a/bulb" } } }"#,
    ]);
    let before = project.flat();
    project.make(&["a"]).unwrap();
    assert_eq!(project.flat(), renamed(&before, &[("a/bulb", "a/a/bulb")]));
    project.unpack("a").unwrap();
    assert_eq!(project.flat(), before);
    assert_eq!(project.written(LEVEL, "a")["prefab"], LAMP);
}

const BOATS: [&str; 3] = [
    r#"{ "id": "a", "name": "Mine", "prefab": "boat.prefab.json",
         "components": { "Transform": { "position": [5, 0, 0] }, "Lamp": null, "Follow": { "target": "a/light/bulb", "others": ["dog"] } },
         "overrides": { "light": { "Follow": null }, "light/bulb": { "Lamp": { "power": 1, "on": true }, "Machine": {} } } }"#,
    r#"{ "id": "b", "prefab": "boat.prefab.json" }"#,
    r#"{ "id": "dog", "parent": "a/light", "components": { "Follow": { "target": "a/light/bulb" } } }"#,
];

#[test]
fn applying_all_reaches_other_instances_and_spares_the_place_and_the_inner_prefab() {
    let mut project = Project::new(&BOATS);
    let (before, lamp) = (project.flat(), project.0[LAMP].clone());
    let warnings = project.apply("a", &[]).unwrap();
    let after = project.flat();
    for id in ["a", "a/light", "a/light/bulb", "dog"] {
        assert_eq!(after[id], before[id]);
    }
    assert_eq!(after["b/light/bulb"]["components"], before["a/light/bulb"]["components"]);
    assert_eq!(after["b/light"]["components"], before["a/light"]["components"]);
    let follow = json!({ "target": "b/light/bulb", "others": [], "route": [] });
    assert_eq!(after["b"]["components"], json!({ "Follow": follow }));
    assert_eq!(project.0[LAMP], lamp);

    let left = json!({ "Transform": { "position": [5, 0, 0] }, "Follow": { "others": ["dog"] } });
    assert_eq!(project.written(LEVEL, "a")["components"], left);
    assert_eq!(project.written(LEVEL, "a").get("overrides"), None);
    assert!(
        matches!(&warnings[..], [only] if only.cause.contains("Follow.others")),
        "{warnings:?}"
    );
}

#[test]
fn one_field_or_one_component_is_applied_alone() {
    let mut project = Project::new(&BOATS);
    project.apply("a/light/bulb", &["Lamp", "power"]).unwrap();
    let bulb = |path, id| project.written(path, id)["overrides"].clone();
    assert_eq!(bulb(BOAT, "light"), json!({ "bulb": { "Lamp": { "power": 1 } } }));
    assert_eq!(bulb(LEVEL, "a")["light/bulb"], json!({ "Lamp": { "on": true }, "Machine": {} }));
    project.apply("a", &["Transform"]).unwrap();
    assert_eq!(project.flat()["b"]["components"]["Transform"]["position"], json!([5, 0, 0]));
    assert!(project.flat()["b"]["components"].get("Lamp").is_some());
}

#[test]
fn unpacking_changes_nothing_that_is_loaded_and_leaves_inner_instances() {
    let mut project = Project::new(&BOATS);
    let before = project.flat();
    project.unpack("a").unwrap();
    assert_eq!(project.flat(), before);
    assert_eq!(project.written(LEVEL, "a").get("prefab"), None);
    assert_eq!(project.written(LEVEL, "a/light")["prefab"], LAMP);
    project.unpack("a/light").unwrap();
    assert_eq!(project.flat(), before);
}

#[test]
fn what_does_not_fit_is_refused() {
    let mut project = Project::new(&BOATS);
    for (error, code, words) in [
        (project.make(&[]).unwrap_err(), "T1540", "nothing"),
        (project.make(&["a/light"]).unwrap_err(), "T0112", "belongs to a prefab"),
        (project.unpack("dog").unwrap_err(), "T1540", "not an instance"),
        (project.unpack("a/light").unwrap_err(), "T1540", "Unpack \"a\""),
        (project.apply("a/mast", &[]).unwrap_err(), "T0112", "no part"),
        (project.apply("a", &["Follow", "others"]).unwrap_err(), "T1541", "\"dog\""),
    ] {
        assert!(*error.code == *code && error.to_string().contains(words), "{error}");
    }
}

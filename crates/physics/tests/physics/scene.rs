//! The one helper that touches the world's API. The gameplay tests share it.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, ModelData, Record, System};

/// The least and greatest corner of each part of `cup.glb`: its bottom and its walls.
pub const CUP: [([f32; 3], [f32; 3]); 5] = [
    ([-0.5, 0.0, -0.5], [0.5, 0.1, 0.5]),
    ([-0.5, 0.1, -0.5], [-0.4, 1.0, 0.5]),
    ([0.4, 0.1, -0.5], [0.5, 1.0, 0.5]),
    ([-0.4, 0.1, -0.5], [0.4, 1.0, -0.4]),
    ([-0.4, 0.1, 0.4], [0.4, 1.0, 0.5]),
];

/// A world with the models `grid.glb`, `wedge.glb`, `line.glb` and `cup.glb`.
pub struct Scene {
    pub world: World,
    systems: Vec<System>,
}

impl Scene {
    /// Takes each entity's components by its id. A `parent` may stand among them.
    pub fn new(entities: Value) -> Self {
        let mut app = App::new(1);
        crate::install(&mut app);
        let (mut world, systems) = app.finish();
        world.models = Rc::new(models());
        let mut scene = Self { world, systems };
        scene.add(entities);
        scene
    }

    pub fn add(&mut self, entities: Value) {
        let blueprints = entities.as_object().unwrap().iter().map(|(id, components)| {
            let mut components = components.as_object().unwrap().clone();
            let parent = components.shift_remove("parent").map(|id| id.as_str().unwrap().into());
            Blueprint { id: id.clone(), name: String::new(), parent, components }
        });
        self.world.load(&blueprints.collect::<Vec<_>>()).unwrap();
    }

    /// A new scene, restored from this one's snapshot.
    pub fn restored(&self) -> Self {
        let Self { world, systems } = Self::new(json!({}));
        Self { world: world.restore(&self.world.snapshot()).unwrap(), systems }
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.world.run_tick(&self.systems));
    }

    /// Runs, and returns every event of one kind.
    pub fn collect<E: Record>(&mut self, ticks: u32) -> Vec<E> {
        let mut heard = Vec::new();
        for _ in 0..ticks {
            self.run(1);
            heard.extend(self.world.events::<E>());
        }
        heard
    }

    pub fn id(&self, id: &str) -> EntityId {
        self.world.find(id).unwrap()
    }

    pub fn position(&self, id: &str) -> Vec3 {
        self.world.pose(self.id(id)).position
    }

    pub fn get<T: Record>(&self, id: &str) -> T {
        *self.world.get(self.id(id)).unwrap()
    }

    pub fn edit<T: Record>(&mut self, id: &str) -> &mut T {
        self.world.get_mut(self.id(id)).unwrap()
    }

    pub fn destroy(&mut self, id: &str) {
        self.world.destroy(self.id(id));
    }
}

/// A fixed box.
pub fn block(position: [f32; 3], size: [f32; 3]) -> Value {
    json!({ "Transform": { "position": position }, "Collider": { "size": size } })
}

/// A floor whose top is at zero.
pub fn floor() -> Value {
    block([0.0, -0.5, 0.0], [40.0, 1.0, 40.0])
}

/// A floor of 3,200 triangles at zero.
pub fn mesh_floor() -> Value {
    json!({ "Model": { "asset": "grid.glb" }, "Collider": { "shape": "mesh" } })
}

/// A dynamic body with a collider of the default size.
pub fn body(shape: &str, position: [f32; 3]) -> Value {
    json!({ "Transform": { "position": position }, "RigidBody": {}, "Collider": { "shape": shape } })
}

/// `base` with the fields of `more` laid over it.
pub fn with(mut base: Value, more: Value) -> Value {
    for (key, value) in more.as_object().unwrap() {
        base[key] = match (base[key].take(), value) {
            (old @ Value::Object(_), Value::Object(_)) => with(old, value.clone()),
            _ => value.clone(),
        };
    }
    base
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

fn models() -> BTreeMap<String, ModelData> {
    let model = |hash, vertices: Vec<Vec3>, triangles| ModelData {
        hash,
        vertices,
        triangles,
        ..ModelData::default()
    };
    let grid = model(
        1,
        (0..41 * 41).map(|i| Vec3::new((i % 41 - 20) as f32, 0.0, (i / 41 - 20) as f32)).collect(),
        (0..40 * 40)
            .map(|i| i / 40 * 41 + i % 40)
            .flat_map(|i| [[i, i + 41, i + 1], [i + 1, i + 41, i + 42]])
            .collect(),
    );
    // It rises from 0 to 1 as x goes from 0 to 1.
    let wedge = model(
        2,
        [-0.5, 0.5]
            .iter()
            .flat_map(|&z| [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)].map(|(x, y)| Vec3::new(x, y, z)))
            .collect(),
        vec![
            [0, 2, 1],
            [3, 4, 5],
            [0, 3, 5],
            [0, 5, 2],
            [1, 2, 5],
            [1, 5, 4],
            [0, 1, 4],
            [0, 4, 3],
        ],
    );
    let line = model(3, vec![Vec3::ZERO, Vec3::ONE, Vec3::splat(2.0)], vec![[0, 1, 2]]);
    let corners = |(min, max): ([f32; 3], [f32; 3])| {
        (0..8).map(|it| [0, 1, 2].map(|axis| [min, max][it >> axis & 1][axis]).into()).collect()
    };
    let cup = ModelData { hash: 4, parts: CUP.map(corners).into(), ..ModelData::default() };
    [("grid.glb", grid), ("wedge.glb", wedge), ("line.glb", line), ("cup.glb", cup)]
        .map(|(path, model)| (path.to_owned(), model))
        .into()
}

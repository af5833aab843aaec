//! A warm game that spawns nothing asks nothing of the allocator, from its devices to its sound.
//! A failure lists the places that allocate.

use serde_json::{Value, json};
use trefoil_audio::{Mixer, Moment};
use trefoil_core::bytemuck::Zeroable;
use trefoil_core::prelude::*;
use trefoil_core::{CameraShot, Controls};
use trefoil_engine::{Engine, Step};
use trefoil_frame::{Bounds, Framer, Mesh, MeshRequest, Run};
use trefoil_ui::{Picture, View};

use crate::allocations;
use crate::project::{LEVEL, Project, floor, sdk, walls};

const WALKERS: u32 = 100;
/// The ticks in which the player and the walkers go once round.
const LAP: u32 = 240;
/// Rapier makes two lists anew in each step: one for its solver's threads, and one of the bodies
/// that were moved, which grows three times for the eleven here. No caller can prevent either.
const RAPIERS_IN_A_TICK: u32 = 4;

fn placed(id: &str, prefab: &str, position: [f32; 3]) -> Value {
    let components = json!({ "Transform": { "position": position } });
    json!({ "id": id, "prefab": format!("prefabs/{prefab}.prefab.json"), "components": components })
}

/// Every tenth can be bumped into. All have footsteps, and stand while they are on the left.
fn walker(index: u32) -> Value {
    let mut components = json!({
        "Transform": {},
        "Model": { "asset": "assets/kit/rabbit.glb" },
        "Animator": {
            "source": "assets/kit/fox.glb",
            "clips": [{ "name": "walk", "markers": [{ "name": "step", "time": 0.1 }] }],
            "start": "walk",
            "transitions": [
                { "to": "idle", "when": "Transform.position.x < -5" },
                { "to": "walk", "when": "Transform.position.x > -5" },
            ],
        },
    });
    if index.is_multiple_of(10) {
        components["RigidBody"] = json!({ "type": "kinematic" });
        components["Collider"] = json!({ "shape": "capsule", "radius": 0.3, "height": 1.4 });
    }
    if index.is_multiple_of(3) {
        components["PointLight"] = json!({ "range": 3 });
    }
    json!({ "id": format!("walker{index}"), "components": components })
}

/// The third-person template's hero, screens and sounds, in a yard with a crowd round it, a shed with a
/// room, lamps and a running day.
fn yard() -> Project {
    let project = Project::template("third-person");
    let camera = json!({ "Transform": {}, "Camera": {}, "CameraRig": {} });
    let hum = json!({ "Transform": {}, "AudioSource": { "sound": "gate.hum" } });
    let mut entities = vec![
        placed("player", "fox", [0.0, 0.0, 0.0]),
        json!({ "id": "camera", "components": camera }),
        json!({ "id": "hum", "components": hum }),
        floor(60.0),
        placed("tree", "tree", [1.0, 0.0, -2.0]),
        placed("cottage", "cottage", [-3.0, 0.0, 3.0]),
        placed("lantern", "lantern", [3.0, 0.0, 0.0]),
    ];
    let shed = json!({ "Transform": { "position": [3, 1.5, 25] }, "Room": { "size": [10, 3, 6] } });
    entities.extend([
        json!({ "id": "day", "components": { "DayCycle": {} } }),
        json!({ "id": "shed", "components": shed }),
        json!({ "id": "door", "components": { "Transform": { "position": [3, 1.1, 22] }, "Portal": {} } }),
    ]);
    entities.extend(walls(7.0));
    entities.extend(
        (0..4).map(|it| placed(&format!("crate{it}"), "crate", [2.0 * it as f32, 0.55, 25.0])),
    );
    entities.extend((0..WALKERS).map(walker));
    let level = json!({ "kind": "Level", "version": 1, "id": "main", "name": "Main", "entities": entities });
    project.write(LEVEL, &level.to_string());
    project
}

fn block() -> Mesh {
    let runs = |batch| vec![Run { batch, clusters: 1, cluster_triangles: 16, ..Run::zeroed() }];
    let bounds = Bounds { centre: Vec3::ZERO, half_size: Vec3::ONE, radius: Vec3::ONE.length() };
    Mesh { bounds, view: runs(0), shadow: runs(1) }
}

/// All that a page has in Rust, joined as crates/wasm joins it.
struct Page {
    engine: Engine,
    controls: Controls,
    framer: Framer,
    screens: View,
    mixer: Mixer,
    walkers: Vec<EntityId>,
    /// How many commands the mixer has given, and how many patches the screens.
    heard: usize,
    patches: usize,
}

impl Page {
    fn open(project: &Project) -> Self {
        let built = trefoil_workspace::build(project.dir(), &sdk(), None);
        let mut engine = Engine::new(built.game.expect("the yard builds"), 0).unwrap();
        let framer = Framer::new(engine.world_mut());
        let world = engine.world();
        let screens = View::new(world, "yard", &[], json!({}), "");
        let walkers = (0..WALKERS).map(|it| world.find(&format!("walker{it}")).unwrap()).collect();
        let (controls, mixer) = Default::default();
        Self { engine, controls, framer, screens, mixer, walkers, heard: 0, patches: 0 }
    }

    /// The player holds W and turns with the mouse.
    fn frame(&mut self) {
        let turn = Vec2::X * (8 + self.engine.world().tick() % 5) as f32;
        for (name, value) in [("KeyW", Vec2::X), ("MouseMove", turn)] {
            let meant = self.screens.control(self.engine.world(), name, value).unwrap();
            self.controls.report(meant, value);
        }
        for (action, value) in self.controls.sample(&self.engine.world().input, 0, 1).drain(..) {
            self.engine.set_action(0, action, value);
        }
        self.tick();
        self.show();
    }

    /// Stands in for the scripts, as a JavaScript engine has a heap of its own.
    fn tick(&mut self) {
        loop {
            match self.engine.resume() {
                Step::Done => break,
                Step::Script(0) => self.move_walkers(),
                _ => {}
            }
        }
        self.framer.observe(self.engine.world_mut());
        self.screens.hear(self.engine.world());
        self.mixer.observe(self.engine.world());
    }

    fn move_walkers(&mut self) {
        let world = self.engine.world_mut();
        let lap = (world.tick() % LAP) as f32 / LAP as f32;
        for (index, &id) in self.walkers.iter().enumerate() {
            let way = Vec2::from_angle(std::f32::consts::TAU * (lap + index as f32 / 100.0));
            let place = way * (8.0 + index as f32 / 10.0);
            world.get_mut::<Transform>(id).unwrap().position = Vec3::new(place.x, 0.0, place.y);
        }
    }

    fn show(&mut self) {
        for request in self.framer.take_requests() {
            if let MeshRequest::Define { mesh, .. } = request {
                self.framer.define(mesh, block());
                self.framer.define_coarser(mesh, block());
            }
        }
        self.framer.compose(0.5, 16.0 / 9.0);
        let world = self.engine.world();
        let picture = Picture {
            size: Vec2::new(1280.0, 720.0),
            shot: *world.resource::<CameraShot>(),
            position: &|id| world.pose(id).position,
        };
        self.patches += usize::from(!self.screens.update(world, TICK_SECONDS, &picture).is_null());
        let moment = Moment { now: f64::from(world.tick()) / 60.0, alpha: 0.5, speed: 1.0 };
        self.heard += self.mixer.frame(self.engine.world_mut(), moment).len();
    }
}

#[test]
fn a_steady_frame_allocates_only_inside_rapier() {
    let mut page = Page::open(&yard());
    // As a recording does.
    page.engine.hash_every_tick();
    (0..5 * LAP).for_each(|_| page.frame());
    assert_eq!(page.engine.world_mut().take_problems(), []);

    let heard = page.heard;
    let places = allocations::during(|| (0..LAP).for_each(|_| page.frame()));
    assert_eq!(places.values().sum::<u32>(), LAP * RAPIERS_IN_A_TICK, "{places:#?}");
    assert!(page.heard > heard + 100 && page.patches == 1, "{} {}", page.heard, page.patches);
}

//! The models that Animators play in these tests, and short ways to steer and watch the entity "hero".

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use serde_json::{Value, json};
use trefoil_animation::*;
use trefoil_core::Schema;
use trefoil_core::prelude::*;
use trefoil_rig::{Clip, Node, Property, Rig, SharedRig};

use crate::figure::{channel, clip, figure, moves, node, turns};
use crate::scene::{Scene, with};

/// Every clip gives the left hand this scale, so any share of the stored pose shows there.
pub const PLAYED_HAND: f32 = 2.0;

/// `strides` of each foot, which take it `metres` forward. The left foot is lowest at `down` of each.
fn gait(rig: &Rig, name: &str, seconds: f32, strides: f32, down: f32, metres: f32) -> Clip {
    let leg = |side: &str, x: f32| {
        let key = |frame: u8| {
            let share = f32::from(frame) / 48.0;
            let lift = x * ((share * strides - down) * TAU).cos();
            (share * seconds, Vec3::new(0.15 * x, 0.1 * lift, 0.0))
        };
        moves(node(rig, &format!("{side}UpperLeg")), &(0..=48).map(key).collect::<Vec<_>>())
    };
    let ahead = moves(node(rig, "root"), &[(0.0, Vec3::ZERO), (seconds, Vec3::NEG_Z * metres)]);
    clip(name, [leg("left", -1.0), leg("right", 1.0), ahead])
}

pub fn rigs() -> BTreeMap<String, SharedRig> {
    let rig = figure();
    let at = |name| node(&rig, name);
    let hips = |keys: &[(f32, f32)]| {
        let keys: Vec<_> = keys.iter().map(|&(time, height)| (time, Vec3::Y * height)).collect();
        moves(at("hips"), &keys)
    };
    let mut own = vec![
        clip("Take 001", []),
        // The height of the hips tells how far it has come.
        clip("Rise", [hips(&[(0.0, 2.0), (1.0, 3.0)])]),
        clip("Idle", [hips(&[(0.0, 0.9), (2.0, 0.9)])]),
        clip("Crouch", [hips(&[(0.0, 0.5)])]),
        clip(
            "Wave",
            [turns(at("rightUpperArm"), Vec3::Z, &[(0.0, 90.0), (1.0, 90.0)]), hips(&[(0.0, 5.0)])],
        ),
        clip("Turn", [turns(at("root"), Vec3::Y, &[(0.0, 0.0), (1.0, 90.0)])]),
        clip("Twist", [turns(at("hips"), Vec3::Y, &[(0.0, 0.0), (1.0, 10.0)])]),
        clip("Veer", [turns(at("root"), Vec3::Y, &[(0.0, 0.0), (1.0, 10.0)])]),
        clip("Spin", [turns(at("hips"), Vec3::Y, &[(0.0, 0.0), (1.0, 90.0)])]),
        gait(&rig, "Armature|Walk", 1.0, 1.0, 0.25, 1.5),
        gait(&rig, "Run", 1.0, 2.0, 0.6, 4.0),
    ];
    let mut download =
        vec![clip("Take 001", []), clip("mixamo.com", [hips(&[(0.0, 7.0), (0.5, 7.0)])])];
    for clip in own.iter_mut().chain(&mut download).filter(|it| !it.channels.is_empty()) {
        let size = Vec3::splat(PLAYED_HAND).extend(0.0);
        clip.channels.push(channel(at("leftHand"), Property::Scale, [(0.0, size)]));
    }
    let nodes = vec![Node { name: "Hinge".to_owned(), ..Node::default() }];
    let open = vec![clip("Open", [turns(0, Vec3::Y, &[(0.0, 0.0), (1.0, 90.0)])])];
    let rigs = [
        ("hero.glb", Rig { clips: own, ..rig.clone() }),
        ("download.fbx", Rig { clips: download, ..rig.clone() }),
        ("door.glb", Rig { nodes, clips: open, ..Rig::default() }),
        ("bare.glb", rig),
    ];
    rigs.map(|(path, rig)| (path.to_owned(), rig.into())).into()
}

/// The components of an entity that has this Animator.
pub fn hero(animator: Value) -> Value {
    json!({ "Transform": {}, "Model": { "asset": "hero.glb" }, "Animator": animator })
}

impl Scene {
    /// The hero alone, with the component `Mind` of a script.
    pub fn of(animator: Value) -> Self {
        let mut scene = Self::new(json!({}));
        scene.declare_mind(&[]);
        scene.add(json!({ "hero": with(hero(animator), json!({ "Mind": {} })) }));
        scene
    }

    /// Declares `Mind`, with some more numbers in front of its fields.
    pub fn declare_mind(&mut self, before: &[&str]) {
        let mut fields: Vec<_> =
            before.iter().map(|it| json!({ "name": it, "kind": "f32" })).collect();
        fields.extend([
            json!({ "name": "pace", "kind": "f32" }),
            json!({ "name": "alert", "kind": "bool" }),
            json!({ "name": "mood", "kind": "enum", "options": ["calm", "angry"] }),
            json!({ "name": "wish", "kind": "vec3" }),
            json!({ "name": "stats", "kind": "record", "fields": [
                { "name": "age", "kind": "i32" }, { "name": "luck", "kind": "i32" },
            ] }),
        ]);
        let mind = json!({ "name": "Mind", "role": "component", "fields": fields });
        self.world.declare(&[serde_json::from_value::<Schema>(mind).unwrap()]).unwrap();
    }

    /// Writes some fields of one of the hero's components.
    pub fn set(&mut self, component: &str, values: Value) {
        let (id, schema) = (self.id("hero"), self.world.registry().id(component).unwrap());
        let mut row = self.world.row(id, schema).unwrap_or(self.world.default_row(schema)).to_vec();
        self.world.encode_over(schema, &values, &mut row).unwrap();
        self.world.insert_row(id, schema, &row);
    }

    pub fn ask(&mut self, verb: &str, mut values: Value) -> Value {
        values["entity"] = self.id("hero").0.into();
        self.world.call(&format!("animation.{verb}"), &values).unwrap()
    }

    /// Takes the options that a script gives.
    pub fn play(&mut self, name: &str, mut options: Value) {
        for (option, flag) in [("layer", "hasLayer"), ("loop", "hasLoop"), ("from", "hasFrom")] {
            options[flag] = options.get(option).is_some().into();
        }
        options["name"] = name.into();
        self.ask("play", options);
    }

    /// The name of what the base layer plays.
    pub fn playing(&mut self) -> String {
        self.ask("playing", json!({}))["name"].as_str().unwrap_or_default().to_owned()
    }

    pub fn recipe(&self) -> Recipe {
        let mut made = Recipe::default();
        assert!(recipe(&self.world, self.id("hero"), &mut made));
        made
    }

    /// Where a node is in the model's space.
    pub fn node_at(&self, name: &str, alpha: f32) -> Vec3 {
        let mut poser = Poser::default();
        poser.pose(&self.recipe(), alpha);
        poser.model_from_node(node(&figure(), name)).w_axis.truncate()
    }

    pub fn hips(&self) -> f32 {
        self.node_at("hips", 1.0).y
    }

    /// Runs one tick. Its events are given as `+started`, `finished.`, `interrupted!` and `@marker`.
    pub fn step(&mut self) -> Vec<String> {
        self.run(1);
        let (world, text) = (&self.world, |text| self.world.arena.text(text));
        let markers = world.events::<AnimationMarker>().map(|it| format!("@{}", text(it.name)));
        let end = |it: &AnimationEnded| if it.finished.get() { '.' } else { '!' };
        let ended =
            world.events().map(|it: &AnimationEnded| format!("{}{}", text(it.name), end(it)));
        let started = world.events::<AnimationStarted>().map(|it| format!("+{}", text(it.name)));
        markers.chain(ended).chain(started).collect()
    }

    /// The events of some ticks, on one line.
    pub fn story(&mut self, ticks: u32) -> String {
        (0..ticks).flat_map(|_| self.step()).collect::<Vec<_>>().join(" ")
    }
}

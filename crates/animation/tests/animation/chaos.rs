//! Whatever is played, faded, interrupted or changed, and in whatever order.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use trefoil_animation::{AnimationEnded, AnimationStarted, Animator, Poser};

use crate::cast::PLAYED_HAND;
use crate::figure::{figure, node};
use crate::scene::{Scene, assert_near};

/// One-shots are in capitals, so that their starts can be told from their names.
const NAMES: [&str; 9] = ["Move", "Idle", "Turn", "Rise", "JUMP", "POSE", "CUT", "WAVE", "Wrong"];
const LAYERS: [&str; 4] = ["", "Arms", "Add", "All"];

/// Each `variant` lacks some state or layer that another has.
fn animator(variant: usize) -> Value {
    let mut states = vec![
        json!({ "name": "Move", "x": "Mind.pace", "blend": [
            { "clip": "Idle" }, { "clip": "Walk", "x": 1 }, { "clip": "Run", "x": 3 },
        ] }),
        json!({ "name": "JUMP", "clip": "Rise", "speed": 4, "loop": false, "next": "Move" }),
        json!({ "name": "POSE", "clip": "Crouch", "loop": false, "next": "CUT", "fade": 0 }),
        json!({ "name": "CUT", "clip": "Short", "loop": false }),
        json!({ "name": "WAVE", "clip": "Wave", "loop": false, "hold": true }),
    ];
    let transitions = json!([
        { "to": "JUMP", "when": "Mind.alert" },
        { "from": ["CUT", "Idle"], "to": "Move", "when": "Mind.pace > 1", "atEnd": true, "fade": 1 },
    ]);
    let mut layers = vec![
        json!({ "name": "Arms", "bones": ["spine"], "states": states, "transitions": transitions }),
        json!({ "name": "Add", "additive": true, "states": states }),
        json!({ "name": "All", "weight": 0.5, "states": states }),
    ];
    if variant > 0 {
        states.remove(variant - 1);
        layers.remove(variant % 3);
    }
    let clips = json!([{ "name": "Short", "take": "Turn", "start": 0.5, "end": 0.6 }]);
    json!({ "rootMotion": true, "clips": clips, "states": states, "transitions": transitions, "layers": layers })
}

#[derive(Clone, Debug)]
enum Deed {
    Play(&'static str, Value),
    Ask(&'static str, Value),
    Set(&'static str, Value),
    Scale(f64),
    Run(u32),
    Restore,
}

fn deed() -> impl Strategy<Value = Deed> {
    let (layer, fade) = (|| select(&LAYERS[..]), || select(&[0.0, 0.01, 0.2, 0.2, 5.0][..]));
    let speed = || select(&[1.0, 1.0, 0.0, -1.0, 0.3, 40.0][..]);
    let play = (select(&NAMES[..]), layer(), fade(), speed(), proptest::option::of(0.0..2.0));
    prop_oneof![
        8 => play.prop_map(|(name, layer, fade, speed, from)| {
            let mut options = json!({ "layer": layer, "fade": fade, "speed": speed });
            from.inspect(|&from: &f64| options["from"] = from.into());
            Deed::Play(name, options)
        }),
        2 => (layer(), fade()).prop_map(|(layer, fade)| Deed::Ask("stop", json!({ "layer": layer, "fade": fade }))),
        2 => (layer(), fade(), 0.0..1.0).prop_map(|(name, fade, weight): (_, _, f64)| {
            Deed::Ask("setWeight", json!({ "name": name, "fade": fade, "weight": weight }))
        }),
        2 => (any::<bool>(), -1.0..4.0).prop_map(|(alert, pace): (_, f64)| Deed::Set("Mind", json!({ "alert": alert, "pace": pace }))),
        1 => (0..6usize).prop_map(|variant| Deed::Set("Animator", animator(variant))),
        1 => speed().prop_map(|speed| Deed::Set("Animator", json!({ "speed": speed }))),
        1 => select(&["hero.glb", "hero.glb", "download.fbx"][..]).prop_map(|asset| Deed::Set("Model", json!({ "asset": asset }))),
        1 => select(&[1.0, 1.0, 0.0, 0.1, 8.0][..]).prop_map(Deed::Scale),
        8 => select(&[1, 1, 2, 5, 20][..]).prop_map(Deed::Run),
        1 => Just(Deed::Restore),
    ]
}

/// A scene, a twin that is restored from it now and then, and the one-shots that have yet to end.
struct Trial {
    scenes: [Scene; 2],
    open: BTreeMap<(String, String), i32>,
    nodes: usize,
    hand: u32,
}

impl Trial {
    fn take(&mut self, deed: &Deed) {
        let scenes = self.scenes.iter_mut();
        match deed {
            Deed::Play(name, options) => scenes.for_each(|it| it.play(name, options.clone())),
            Deed::Ask(verb, values) => scenes.for_each(|it| drop(it.ask(verb, values.clone()))),
            Deed::Set(name, values) => scenes.for_each(|it| it.set(name, values.clone())),
            Deed::Scale(to) => {
                scenes.for_each(|it| it.world.set_time_scale("world", *to, None, 0.0).unwrap())
            }
            Deed::Restore => self.scenes[1] = self.scenes[0].restored(),
            Deed::Run(ticks) => (0..*ticks).for_each(|_| {
                self.tick();
                self.check_pose();
            }),
        }
        self.check_pose();
        assert_eq!(
            self.scenes[0].node_at("rightHand", 0.4),
            self.scenes[1].node_at("rightHand", 0.4)
        );
    }

    fn check_pose(&self) {
        let (recipe, mut poser) = (self.scenes[0].recipe(), Poser::default());
        for alpha in [0.0, 0.37, 1.0] {
            poser.pose(&recipe, alpha);
            assert_near(poser.model_from_node(self.hand).x_axis.length(), PLAYED_HAND, 1e-4);
            for node in 0..self.nodes {
                assert!(recipe.rest_share(node, alpha).abs() < 1e-5, "{:?}", recipe.layers);
            }
            for layer in &recipe.layers {
                let weights =
                    recipe.samples[layer.samples.clone()].iter().map(|it| it.weight_at(alpha));
                assert!(weights.clone().all(|it| it > -1e-6) && weights.sum::<f32>() < 1.0 + 1e-5);
            }
        }
    }

    fn tick(&mut self) {
        self.scenes.iter_mut().for_each(|scene| scene.run(1));
        assert_eq!(self.scenes[0].world.hash(), self.scenes[1].world.hash());
        let world = &self.scenes[0].world;
        let key =
            |layer, name| (world.arena.text(layer).to_owned(), world.arena.text(name).to_owned());
        let started = world.events().map(|it: &AnimationStarted| (key(it.layer, it.name), 1));
        let started = started.filter(|((_, name), _)| *name == name.to_uppercase());
        let ended = world.events().map(|it: &AnimationEnded| (key(it.layer, it.name), -1));
        for (key, change) in started.chain(ended) {
            *self.open.entry(key).or_default() += change;
        }
        assert!(self.open.values().all(|count| (0..=1).contains(count)), "{:?}", self.open);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_frame_shows_the_bind_pose_and_each_one_shot_ends_once(deeds in proptest::collection::vec(deed(), 1..80)) {
        let scenes = [(); 2].map(|()| Scene::of(animator(0)));
        let (nodes, hand) = (figure().nodes.len(), node(&figure(), "leftHand"));
        let mut trial = Trial { scenes, open: BTreeMap::new(), nodes, hand };
        deeds.iter().for_each(|deed| trial.take(deed));
        trial.scenes.iter_mut().for_each(|it| it.world.remove::<Animator>(it.id("hero")));
        trial.tick();
        prop_assert!(trial.open.values().all(|&count| count == 0), "{:?}", trial.open);
    }
}

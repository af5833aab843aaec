//! Poses from recipes, against the exact sampling of `trefoil-rig`.

use std::rc::Rc;

use trefoil_animation::*;
use trefoil_core::glam::{Mat4, Quat, Vec3, Vec4, vec3, vec4};
use trefoil_rig::{Channel, Clip, Interpolation, Property, Rig};

use crate::figure::*;

struct Stand {
    skeleton: Rc<Skeleton>,
    recipe: Recipe,
}

impl Stand {
    fn new(rig: Rig) -> Self {
        let (skeleton, mut recipe) = (Rc::new(Skeleton::new(rig.into())), Recipe::default());
        recipe.begin(&skeleton);
        Self { skeleton, recipe }
    }

    fn at(&self, clip: &Clip, time: f32, weight: f32) -> Sample {
        Sample::still(Track::new(&self.skeleton, clip).into(), time, weight)
    }

    fn posed(&self, alpha: f32) -> Poser {
        let mut poser = Poser::default();
        poser.pose(&self.recipe, alpha);
        poser
    }

    fn placed(&self, name: &str) -> Mat4 {
        self.posed(1.0).model_from_node(node(self.skeleton.rig(), name))
    }

    fn origin(&self, name: &str) -> Vec3 {
        self.placed(name).w_axis.truncate()
    }

    fn yaw_degrees(&self, name: &str) -> f32 {
        let across = self.placed(name).x_axis;
        (-across.z).atan2(across.x).to_degrees()
    }
}

fn yawed(name: &str, degrees: f32) -> Clip {
    clip("", [turns(node(&figure(), name), Vec3::Y, &[(0.0, degrees)])])
}

/// Every property of every node, with keys that do not line up and all three interpolations.
fn random_clip(rig: &Rig, seed: u64) -> Clip {
    let mut state = seed;
    let mut random = move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 40) as f32 / (1 << 23) as f32 - 1.0
    };
    let mut channels = Vec::new();
    let properties = [Property::Translation, Property::Rotation, Property::Scale];
    for (node, property) in (0..rig.nodes.len() as u32).flat_map(|it| properties.map(|p| (it, p))) {
        let kinds = [Interpolation::Step, Interpolation::Linear, Interpolation::Cubic];
        let interpolation = kinds[((random() + 1.0) * 1.5) as usize];
        let times: Vec<f32> = (0..4).map(|key| key as f32 + 0.4 + 0.3 * random()).collect();
        let count = if interpolation == Interpolation::Cubic { 12 } else { 4 };
        let values = (0..count).map(|_| {
            let value = vec4(random(), random(), random(), random());
            match property {
                Property::Rotation => (value + Vec4::W * 1.2).normalize(),
                Property::Scale => Vec4::ONE + 0.2 * value,
                _ => 0.5 * value,
            }
        });
        channels.push(Channel { node, property, interpolation, times, values: values.collect() });
    }
    clip("", channels)
}

#[test]
fn a_track_follows_step_linear_and_cubic_keys_and_stays_within_its_reach() {
    let rig = figure();
    for seed in 0..6 {
        let (clip, mut stand) = (random_clip(&rig, seed), Stand::new(rig.clone()));
        let track = Rc::new(Track::new(&stand.skeleton, &clip));
        let steps = clip.channels.iter().filter(|it| it.interpolation == Interpolation::Step);
        let edges = steps.flat_map(|it| [it.times[1], it.times[1].next_down()]);
        for time in (-2..45).map(|it| it as f32 * 0.0937).chain(edges) {
            stand.recipe.begin(&stand.skeleton);
            stand.recipe.add_layer(None, false, [Sample::still(track.clone(), time, 1.0)]);
            let mut palette = vec![[[0.0; 4]; 3]; rig.joints.len()];
            stand.posed(1.0).write_palette(&mut palette);
            let exact = rig.in_model_space(&rig.sample(&clip, time));
            for (joint, rows) in rig.joints.iter().zip(palette) {
                let vertex = joint.node_from_mesh.inverse() * vec4(0.0, joint.reach, 0.0, 1.0);
                let skinned = Vec3::from(rows.map(|row| Vec4::from(row).dot(vertex)));
                let wanted = exact[joint.node as usize] * joint.node_from_mesh * vertex;
                assert_near(skinned, wanted.truncate(), 0.01);
                assert!(skinned.length() <= stand.recipe.reach());
            }
        }
    }
}

#[test]
fn a_cubic_key_uses_its_tangents() {
    let values = [0.0, 0.0, 3.0, -1.0, 1.0, 0.0].map(Vec4::splat).to_vec();
    let (property, interpolation) = (Property::Morph(1), Interpolation::Cubic);
    let blink = Channel { node: 4, property, interpolation, times: vec![0.0, 2.0], values };
    let mut stand = Stand::new(figure());
    stand.recipe.add_layer(None, false, [stand.at(&clip("", [blink]), 1.0, 1.0)]);
    stand.recipe.morphs.push((0, 0.25));
    // Halfway, a Hermite curve is the mean of its ends and an eighth of each scaled tangent.
    assert_eq!(stand.posed(1.0).morph_weights(), [0.25, 0.5 + 2.0 * (3.0 + 1.0) / 8.0]);
}

#[test]
fn channels_bind_by_node_whatever_the_names() {
    let mut rig = figure();
    rig.nodes.iter_mut().for_each(|node| node.name = "Bone".to_owned());
    let mut stand = Stand::new(rig);
    stand.recipe.add_layer(
        None,
        false,
        [stand.at(&clip("", [moves(4, &[(0.0, Vec3::X)])]), 0.0, 1.0)],
    );
    let origins = [3, 4].map(|node| stand.posed(1.0).model_from_node(node).w_axis.truncate());
    assert_eq!(origins, [vec3(0.0, 1.5, 0.0), vec3(1.0, 1.5, 0.0)]);
}

#[test]
fn a_blend_takes_the_shorter_way_round() {
    let mut stand = Stand::new(figure());
    let samples = [170.0, -170.0].map(|degrees| stand.at(&yawed("hips", degrees), 0.0, 0.5));
    stand.recipe.add_layer(None, false, samples);
    assert!((stand.yaw_degrees("hips").abs() - 180.0).abs() < 0.01);
    assert_eq!(stand.recipe.rest_share(1, 1.0), 0.0);
}

#[test]
fn a_frame_between_ticks_wraps_with_the_loop() {
    let mut stand = Stand::new(figure());
    let slide = clip("", [moves(0, &[(0.0, Vec3::ZERO), (4.0, 4.0 * Vec3::X)])]);
    let sample =
        Sample { time: [0.8, 1.2], span: 1.0..3.0, is_looping: true, ..stand.at(&slide, 0.0, 1.0) };
    stand.recipe.add_layer(None, false, [sample]);
    for (alpha, x) in [(0.0, 2.8), (0.25, 2.9), (0.75, 1.1), (1.0, 1.2)] {
        assert_near(stand.posed(alpha).model_from_node(0).w_axis.truncate(), x * Vec3::X, 1e-5);
    }
}

#[test]
fn a_layer_moves_only_what_its_mask_and_its_clip_name() {
    let (rig, mut stand) = (figure(), Stand::new(figure()));
    let all = |degrees| ["hips", "spine", "head"].map(|it| yawed(it, degrees).channels.remove(0));
    stand.recipe.add_layer(None, false, [stand.at(&clip("", all(10.0)), 0.0, 1.0)]);
    let mask = Mask::new(&stand.skeleton, |it| f32::from(it as u32 != node(&rig, "hips")));
    let overlay = clip("", &all(50.0)[..2]);
    stand.recipe.add_layer(Some(mask.into()), false, [stand.at(&overlay, 0.0, 0.5)]);
    let yaws = ["hips", "spine", "head"].map(|name| stand.yaw_degrees(name));
    assert_near(yaws.into(), vec3(10.0, 10.0 + 30.0, 10.0 + 30.0 + 10.0), 0.01);
}

#[test]
fn an_additive_layer_adds_the_change_since_its_reference() {
    let mut stand = Stand::new(figure());
    stand.recipe.add_layer(None, false, [stand.at(&yawed("hips", 20.0), 0.0, 1.0)]);
    let (sway, bob) = ([(0.0, 70.0), (1.0, 100.0)], [(0.0, Vec3::Y), (1.0, 1.4 * Vec3::Y)]);
    let extra = clip("", [turns(1, Vec3::Y, &sway), moves(1, &bob)]);
    let track = Rc::new(Track::additive(&stand.skeleton, &extra, 0.0));
    stand.recipe.add_layer(None, true, [Sample::still(track, 1.0, 0.5)]);
    assert!((stand.yaw_degrees("hips") - 35.0).abs() < 0.01);
    assert_near(stand.origin("hips"), 1.2 * Vec3::Y, 1e-5);
}

#[test]
fn missing_weight_shows_as_the_stored_pose() {
    let mut stand = Stand::new(figure());
    stand.recipe.add_layer(None, false, [stand.at(&yawed("hips", 40.0), 0.0, 0.5)]);
    assert_eq!(stand.recipe.rest_share(1, 1.0), 0.5);
    assert!((stand.yaw_degrees("hips") - 20.0).abs() < 0.01);
}

fn limb(rig: &Rig, names: [&str; 3], bend: Vec3) -> Limb {
    Limb { nodes: names.map(|name| node(rig, name)), bend }
}

#[test]
fn a_limb_reaches_its_target_without_stretching() {
    let names = ["rightUpperArm", "rightLowerArm", "rightHand"];
    let shoulder = vec3(0.2, 1.45, 0.0);
    let near = vec3(0.1, -0.1, -0.3);
    for (offset, reached) in
        [(near, near), (-Vec3::Z, -0.55 * Vec3::Z), (-Vec3::X, -0.55 * Vec3::X)]
    {
        let mut stand = Stand::new(figure());
        let (limb, target) = (limb(&figure(), names, Vec3::Z), shoulder + offset);
        stand.recipe.goals.push(Goal::Reach { limb, target, pole: Some(Vec3::ZERO), weight: 1.0 });
        let [root, elbow, hand] = names.map(|name| stand.origin(name));
        assert_near(hand, shoulder + reached, 1e-3);
        assert_near(stand.placed(names[0]).transform_point3(0.3 * Vec3::X), elbow, 1e-3);
        assert_near(stand.placed(names[1]).transform_point3(0.25 * Vec3::X), hand, 1e-3);
        assert!(elbow.y < (root.y + hand.y) / 2.0 + 1e-3, "the elbow is toward the pole");
    }
}

#[test]
fn a_lifted_foot_keeps_its_attitude_even_if_it_hangs_from_the_root() {
    let names = ["leftUpperLeg", "leftLowerLeg", "leftFoot"];
    let mut loose = figure();
    let foot = node(&loose, "leftFoot") as usize;
    (loose.nodes[foot].parent, loose.nodes[foot].rest.translation) =
        (Some(0), vec3(-0.15, 0.1, 0.0));
    for rig in [figure(), loose] {
        let (limb, mut stand) = (limb(&rig, names, Vec3::NEG_Z), Stand::new(rig));
        stand.recipe.goals.push(Goal::Shift(-0.1 * Vec3::Y));
        stand.recipe.goals.push(Goal::Lift { limb, offset: 0.3 * Vec3::Y, tilt: Quat::IDENTITY });
        let wanted = Mat4::from_translation(vec3(-0.15, 0.3, 0.0));
        assert!(stand.placed("leftFoot").abs_diff_eq(wanted, 1e-4));
        assert!(stand.origin("leftLowerLeg").z < -0.3, "the knee bends forward");
    }
}

#[test]
fn a_knee_does_not_snap_round_as_its_clip_straightens_it() {
    let names = ["leftUpperLeg", "leftLowerLeg", "leftFoot"];
    let knee = |millimetres: u8| {
        let (mut rig, bow) = (figure(), f32::from(millimetres) / 1000.0);
        let limb = limb(&rig, names, Vec3::NEG_Z);
        rig.nodes[limb.nodes[1] as usize].rest.translation = vec3(bow, -0.45, 0.0);
        rig.nodes[limb.nodes[2] as usize].rest.translation = vec3(-bow, -0.45, 0.0);
        let mut stand = Stand::new(rig);
        stand.recipe.goals.push(Goal::Lift { limb, offset: 0.2 * Vec3::Y, tilt: Quat::IDENTITY });
        stand.origin(names[1])
    };
    (0..40).for_each(|bow| assert_near(knee(bow + 1), knee(bow), 0.03));
}

#[test]
fn a_goal_is_eased_from_its_like_in_the_tick_before() {
    let [arm, leg] = [[5, 6, 7], [8, 9, 10]].map(|nodes| Limb { nodes, bend: Vec3::Z });
    let goals = |at: f32| {
        let (target, tilt) = (Vec3::X * at, Quat::IDENTITY);
        [
            Goal::Shift(target),
            Goal::Lift { limb: leg, offset: target, tilt },
            Goal::Look { node: 3, eye: 4, gaze: Vec3::Z, target, share: at / 2.0 },
            Goal::Look { node: 4, eye: 4, gaze: Vec3::Z, target, share: at },
            Goal::Reach { limb: arm, target, pole: Some(-target), weight: at },
            Goal::Reach { limb: leg, target: -target, pole: None, weight: 1.0 },
        ]
    };
    assert_eq!(goals(1.0).map(|goal| goal.since(&goals(0.5), 0.25)), goals(0.625));
    assert_eq!(goals(1.0).map(|goal| goal.since(&[], 0.25)), goals(1.0));
}

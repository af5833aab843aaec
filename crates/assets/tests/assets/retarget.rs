//! Plays the corpus's walks and runs on its other humanoids. The measuring knows nothing of the
//! humanoid map: it has each rig's joints by name, and skins the real vertices.

use std::fs;

use glam::{Mat4, Vec3};
use trefoil_assets::read_scene;
use trefoil_rig::{Bone, Clip, Corrections, Humanoid, Retargeting, Rig, SkinnedPoint};

use crate::corpus::corpus;

/// A character's folder; the shoulder, elbow, wrist, hip, knee and ankle, with `<` for the side; the
/// two sides; and the clips to play on others. All of them face +Z.
const CAST: [(&str, &str, [&str; 2], &[&str]); 7] = [
    (
        "kaykit-knight",
        "upperarm.< lowerarm.< wrist.< upperleg.< lowerleg.< foot.<",
        ["l", "r"],
        &[
            "Walking_A",
            "Walking_B",
            "Walking_C",
            "Walking_Backwards",
            "Running_A",
            "Running_B",
            "Running_Strafe_Left",
            "Running_Strafe_Right",
        ],
    ),
    (
        "quaternius-animation-library",
        "DEF-upper_arm.< DEF-forearm.< DEF-hand.< DEF-thigh.< DEF-shin.< DEF-foot.<",
        ["L", "R"],
        &["Walk_Loop", "Walk_Formal_Loop", "Jog_Fwd_Loop", "Sprint_Loop"],
    ),
    (
        "quaternius-knight",
        "UpperArm.< LowerArm.< Palm.< UpperLeg.< LowerLeg.< Foot.<",
        ["L", "R"],
        &[
            "HumanArmature|Walking",
            "HumanArmature|Run",
            "HumanArmature|Run_swordAttack",
            "HumanArmature|Run_swordRight",
        ],
    ),
    ("kenney-maya", "<Arm <ForeArm <Hand <UpLeg <Leg <Foot", ["Left", "Right"], &["Take 001"]),
    (
        "rigged-figure-draco",
        "arm_joint_<_1 arm_joint_<_2 arm_joint_<_3 leg_joint_<_1 leg_joint_<_2 leg_joint_<_3",
        ["L", "R"],
        &[""],
    ),
    ("mesh2motion-female", "upperarm_< lowerarm_< hand_< thigh_< calf_< foot_<", ["l", "r"], &[]),
    (
        "mixamorig-names",
        "<Arm <ForeArm <Hand <UpLeg <Leg <Foot",
        ["mixamorig:Left", "mixamorig:Right"],
        &[],
    ),
];

/// Heights are given for a figure this tall, in metres.
const STATURE: f32 = 1.8;
/// A sole of the source that is lower than this is planted, and one higher than that is in the air.
const PLANTED: f32 = 0.015;
const FLYING: f32 = 0.08;

struct Character {
    name: &'static str,
    rig: Rig,
    clips: Vec<Clip>,
    /// By side.
    joints: [Vec<usize>; 2],
    /// The vertices of each foot and shin.
    feet: [Vec<SkinnedPoint>; 2],
    /// Of the skinned meshes as they are stored.
    height: f32,
}

impl Character {
    fn cast() -> Option<Vec<Self>> {
        let (folder, models) = corpus()?;
        let load = |(name, joints, sides, clips): (&'static str, &str, [&str; 2], &[&str])| {
            let path = &models.iter().find(|it| it.0.contains(name)).unwrap().0;
            let (scene, _) = read_scene(path, &mut |path| fs::read(folder.join(path))).unwrap();
            let (mut rig, points) = (scene.rig(), scene.skinned_points());
            rig.humanoid = Humanoid::find(&rig, &points, &Corrections::new()).unwrap();
            let node = |name: String| rig.nodes.iter().position(|it| it.name == name).unwrap();
            let joints: [Vec<usize>; 2] =
                sides.map(|side| joints.split(' ').map(|it| node(it.replace('<', side))).collect());
            let feet = joints.each_ref().map(|joints| {
                let is_on_foot = |point: &&SkinnedPoint| {
                    let main = rig.joints[point.joints[0] as usize].node;
                    std::iter::successors(Some(main), |&it| rig.nodes[it as usize].parent)
                        .any(|node| joints[4..].contains(&(node as usize)))
                };
                points.iter().filter(is_on_foot).copied().collect()
            });
            let clip =
                |name: &&str| scene.clips.iter().find(|it| it.name == *name).unwrap().clone();
            let (low, high) = scene.surface(|_, node| node.skin.is_some()).bounds.unwrap();
            let clips = clips.iter().map(clip).collect();
            Self { name, rig, clips, joints, feet, height: high.y - low.y }
        };
        Some(CAST.map(load).into())
    }

    /// The directions of its upper arms, forearms, thighs and shins, and the heights of its soles
    /// and its ankles.
    fn measure(&self, clip: &Clip, time: f32) -> (Vec<Vec3>, [[f32; 2]; 2]) {
        let placed = self.rig.in_model_space(&self.rig.sample(clip, time));
        let limbs = self.joints.iter().flat_map(|joints| {
            [0, 1, 3, 4]
                .map(|it| (placed[joints[it + 1]].w_axis - placed[joints[it]].w_axis).truncate())
        });
        // The worst figures are found with `max`, which passes over what is no number.
        assert!(placed.iter().all(Mat4::is_finite));
        let palette: Vec<Mat4> =
            self.rig.joints.iter().map(|it| placed[it.node as usize] * it.node_from_mesh).collect();
        let height = |point: &SkinnedPoint| {
            let moved = |index: usize| {
                palette[point.joints[index] as usize].transform_point3(point.position)
            };
            (0..4).map(|index| moved(index).y * point.weights[index]).sum::<f32>()
        };
        let soles =
            self.feet.each_ref().map(|foot| foot.iter().map(height).fold(f32::MAX, f32::min));
        let ankles = self.joints.each_ref().map(|joints| placed[joints[5]].w_axis.y);
        (limbs.collect(), [soles, ankles].map(|pair| pair.map(|it| it * STATURE / self.height)))
    }
}

/// The worst figures of one pair of characters, in degrees and metres.
#[derive(Default)]
struct Worst {
    limb: f32,
    /// Of the lower sole, while the source stands.
    hover: f32,
    /// Of either sole, while that of the source is flat on the ground.
    flat_foot: f32,
    /// Of the lower sole at its lowest in a clip, whatever the source does.
    nearest: f32,
    sunk: f32,
    lands_in_flight: bool,
}

#[test]
fn corpus_walks_and_runs_play_on_every_other_humanoid() {
    play_on_all(Rig::clone, 0.03);
}

/// The soles of such a source are guessed, so the toe of a large boot drags unseen.
#[test]
fn corpus_clips_play_from_files_with_no_mesh() {
    let export = |rig: &Rig| {
        let mut bare = Rig { nodes: rig.nodes.clone(), clips: rig.clips.clone(), ..Rig::default() };
        bare.humanoid = Humanoid::find(&bare, &[], &Corrections::new()).unwrap();
        bare
    };
    play_on_all(export, 0.2);
}

/// Plays each source's clips, from the file that `export` makes of it, on every other character.
fn play_on_all(export: fn(&Rig) -> Rig, most_hover: f32) {
    const SAMPLES: u16 = 47;
    let Some(cast) = Character::cast() else { return };
    let mut failures = Vec::new();
    for source in cast.iter().filter(|it| !it.clips.is_empty()) {
        let exported = export(&source.rig);
        for target in cast.iter().filter(|it| it.name != source.name) {
            let retargeting = Retargeting::new(&exported, &target.rig).unwrap();
            let mut worst = Worst::default();
            for clip in &source.clips {
                let played = retargeting.clip(clip);
                let last = played.channels.iter().filter_map(|it| it.times.last().copied());
                assert_eq!(
                    (played.duration, last.fold(0.0, f32::max)),
                    (clip.duration, clip.duration)
                );
                // Most of these fall between keys.
                let times =
                    (0..=SAMPLES).map(|it| clip.duration * f32::from(it) / f32::from(SAMPLES));
                let flat = times
                    .clone()
                    .map(|time| source.measure(clip, time).1[1][0])
                    .fold(f32::MAX, f32::min);
                let mut nearest = f32::MAX;
                for time in times {
                    let ((wanted, [from, ankles]), (limbs, [to, _])) =
                        (source.measure(clip, time), target.measure(&played, time));
                    let angles = wanted.iter().zip(limbs).map(|(a, b)| a.angle_between(b));
                    worst.limb = angles.map(f32::to_degrees).fold(worst.limb, f32::max);
                    let (lower_from, lower_to) = (from[0].min(from[1]), to[0].min(to[1]));
                    nearest = nearest.min(lower_to);
                    worst.sunk = worst.sunk.max(-lower_to);
                    worst.lands_in_flight |= lower_from > FLYING && lower_to < PLANTED;
                    for side in (0..2).filter(|&side| from[side] < PLANTED) {
                        worst.hover = worst.hover.max(lower_to);
                        // Several sources drag a toe along the ground as the leg swings.
                        if ankles[side] < flat + PLANTED {
                            worst.flat_foot = worst.flat_foot.max(to[side]);
                        }
                    }
                }
                worst.nearest = worst.nearest.max(nearest);
            }
            let Worst { limb, hover, flat_foot, nearest, sunk, lands_in_flight } = worst;
            let soles = [hover, flat_foot, nearest, sunk];
            let [hover_cm, flat_cm, nearest_cm, sunk_cm] = soles.map(|it| 100.0 * it);
            let line = format!(
                "{:28} on {:28} limbs {limb:4.1}°, lower sole {hover_cm:3.1} cm up, \
                 flat foot {flat_cm:3.1} cm up, nearest {nearest_cm:3.1} cm up, {sunk_cm:3.1} cm sunk",
                source.name, target.name
            );
            println!("{line}");
            let is_off_ground = hover.max(flat_foot) > most_hover || nearest.max(sunk) > 0.03;
            if limb > 10.0 || is_off_ground || lands_in_flight {
                failures.push(line);
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn corpus_maps_hold_under_any_prefix_and_with_no_names() {
    let Some((folder, models)) = corpus() else { return };
    for (path, _) in models.iter().filter(|it| it.1["humanoid"] == true) {
        let (scene, _) = read_scene(path, &mut |path| fs::read(folder.join(path))).unwrap();
        let (rig, points) = (scene.rig(), scene.skinned_points());
        let find = |rename: &dyn Fn(&str) -> String| {
            let mut rig = Rig { clips: Vec::new(), ..rig.clone() };
            rig.nodes.iter_mut().for_each(|node| node.name = rename(&node.name));
            Humanoid::find(&rig, &points, &Corrections::new()).unwrap().map(|it| it.bones)
        };
        let named = find(&str::to_owned).unwrap();
        for prefix in ["mixamorig:", "mixamorig_", "mixamorig1:", "mixamorig"] {
            let found = find(&|name| format!("{prefix}{}", name.trim_start_matches("mixamorig:")));
            assert_eq!(found.as_ref(), Some(&named), "{path} with {prefix}");
        }
        let nameless = find(&|_| String::new()).unwrap_or_else(|| panic!("{path} needs its names"));
        for bone in [
            Bone::Head,
            Bone::LeftUpperArm,
            Bone::RightLowerArm,
            Bone::LeftUpperLeg,
            Bone::RightLowerLeg,
        ] {
            assert_eq!(nameless[&bone], named[&bone], "{bone} of {path}");
        }
    }
}

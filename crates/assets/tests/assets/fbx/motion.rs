//! Takes and blend shapes.

use glam::Vec3;
use trefoil_rig::{Clip, Interpolation, Property};

use super::text::{Fbx, LINEAR, PATH, ROOT, STEP, array, props};
use super::{assert_near, assert_says, clean, read};

const ALONG_X: &str = "Lcl Translation|X";

fn value(clip: &Clip, property: Property, time: f32) -> f32 {
    let channel = clip.channels.iter().find(|it| it.property == property).unwrap();
    (channel.sample(time).x * 1e4).round() / 1e4
}

#[test]
fn a_take_starts_at_zero_and_lasts_as_declared() {
    let mut fbx = Fbx::in_metres();
    let (node, _) = fbx.square(&[], ROOT);
    for (name, start, end) in [("Middle", 2.0, 3.0), ("Longer", 1.0, 9.0), ("Undeclared", 0.0, 0.0)]
    {
        let (_, layer) = fbx.take(name, start, end);
        fbx.curve(layer, node, ALONG_X, LINEAR, &[(1.0, 10.0), (5.0, 50.0)]);
    }
    fbx.take("Empty", 0.0, 2.0);
    let clips = fbx.scene().clips;
    assert_eq!(clips.iter().map(|it| it.duration).collect::<Vec<_>>(), [1.0, 8.0, 4.0, 2.0]);
    let ends = |clip: &Clip| [0.0, clip.duration].map(|it| value(clip, Property::Translation, it));
    assert_eq!(
        clips[..3].iter().map(ends).collect::<Vec<_>>(),
        [[20.0, 30.0], [10.0, 50.0], [10.0, 50.0]]
    );
    assert_eq!(clips[0].channels[0].times, [0.0, 1.0]);
    assert_eq!(clips[3].channels, []);
}

#[test]
fn an_endless_take_lasts_as_its_keys_do_and_endless_keys_are_left_out() {
    let mut fbx = Fbx::in_metres();
    let (node, _) = fbx.square(&[], ROOT);
    let (_, layer) = fbx.take("Endless", -1e8, 1e8);
    fbx.curve(layer, node, ALONG_X, LINEAR, &[(1.0, 10.0), (5.0, 50.0)]);
    let (_, layer) = fbx.take("Sparse", 0.0, 1.0);
    let keys: Vec<_> = (0..100_000).map(|key| (f64::from(key) * 40.0, 0.0)).collect();
    fbx.curve(layer, node, "Lcl Rotation|X", LINEAR, &keys);
    let (scene, warnings) = read(&[(PATH, fbx.text().as_bytes())]).unwrap();
    assert_eq!(scene.clips.iter().map(|it| it.duration).collect::<Vec<_>>(), [4.0]);
    assert_says(&warnings, "T0424", "samples");
}

#[test]
fn steps_stay_steps() {
    let mut fbx = Fbx::in_metres();
    let (node, _) = fbx.square(&[], ROOT);
    let (_, layer) = fbx.take("Tick", 0.0, 2.0);
    fbx.curve(layer, node, ALONG_X, STEP, &[(0.0, 1.0), (1.0, 2.0), (2.0, 3.0)]);
    let clip = &fbx.scene().clips[0];
    assert_eq!(clip.channels[0].interpolation, Interpolation::Step);
    assert_eq!(
        [0.9999, 1.0, 2.0].map(|it| value(clip, Property::Translation, it)),
        [1.0, 2.0, 3.0]
    );
}

#[test]
fn layers_are_merged() {
    let mut fbx = Fbx::in_metres();
    let (node, _) = fbx.square(&[], ROOT);
    let (take, base) = fbx.take("Both", 0.0, 1.0);
    let added =
        fbx.add("AnimationLayer Added", &props(&[("Weight", "50"), ("BlendMode", "0")]), take);
    fbx.curve(base, node, ALONG_X, LINEAR, &[(0.0, 0.0), (1.0, 1.0)]);
    fbx.curve(added, node, ALONG_X, LINEAR, &[(0.0, 0.0), (1.0, 4.0)]);
    assert_eq!(value(&fbx.scene().clips[0], Property::Translation, 1.0), 3.0);
}

#[test]
fn a_whole_turn_about_a_pivot_is_sampled() {
    let mut fbx = Fbx::in_metres();
    let (node, _) = fbx.square(&[("RotationPivot", "1,0,0")], ROOT);
    let (_, layer) = fbx.take("Spin", 0.0, 2.0);
    fbx.curve(layer, node, "Lcl Rotation|Z", LINEAR, &[(0.0, 0.0), (2.0, 360.0)]);
    let scene = fbx.scene();
    let half_way = scene.rig().sample(&scene.clips[0], 1.0)[0].matrix();
    assert_near(half_way.transform_point3([1.0, 1.0, 0.0].into()), [1.0, -1.0, 0.0]);
}

#[test]
fn one_bad_take_leaves_the_others() {
    let mut fbx = Fbx::in_metres();
    let (node, _) = fbx.square(&[], ROOT);
    for (name, last) in [("Bad", f32::INFINITY), ("Good", 1.0)] {
        let (_, layer) = fbx.take(name, 0.0, 1.0);
        fbx.curve(layer, node, ALONG_X, LINEAR, &[(0.0, 0.0), (1.0, last)]);
    }
    let (scene, warnings) = read(&[(PATH, fbx.text().as_bytes())]).unwrap();
    assert_says(&warnings, "T0424", "\"Bad\"");
    assert_eq!(scene.clips.iter().map(|it| &*it.name).collect::<Vec<_>>(), ["Good"]);
}

#[test]
fn a_slider_passes_through_its_in_between_shape() {
    let mut fbx = Fbx::in_metres();
    let (_, geometry) = fbx.square(&[], ROOT);
    let deformer = fbx.add("Deformer Shapes BlendShape", "", geometry);
    let body = props(&[("DeformPercent", "20")]) + &array("FullWeights", &[40, 100]);
    let channel = fbx.add("Deformer Curl BlendShapeChannel", &body, deformer);
    for offset in [[0, 0, 1], [0, 1, 0]] {
        fbx.add(
            "Geometry Shape Shape",
            &(array("Indexes", &[2]) + &array("Vertices", &offset)),
            channel,
        );
    }
    let (_, layer) = fbx.take("Curl", 0.0, 1.0);
    fbx.curve(layer, channel, "DeformPercent|DeformPercent", LINEAR, &[(0.0, 0.0), (1.0, 100.0)]);
    let scene = fbx.scene();

    let mesh = &scene.meshes[0];
    assert_eq!((mesh.morph_names.join(" "), mesh.in_betweens), ("Curl Curl@40%".into(), 1));
    assert_near(scene.bounds().unwrap().1, [1.0, 1.0, 0.5]);
    let weights = |time| [0, 1].map(|it| value(&scene.clips[0], Property::Morph(it), time));
    assert_eq!([0.2, 0.4, 0.7, 1.0].map(weights), [[0.0, 0.5], [0.0, 1.0], [0.5, 0.5], [1.0, 0.0]]);
    // The file gives no normals, yet lifting a corner must tilt the surface.
    assert!(mesh.primitives[0].morphs[1].normals.iter().any(|turn| turn.length() > 0.3));
}

#[test]
fn version_6_animates_a_shape_through_its_mesh() {
    let text = r#"; FBX 6.1.0 project file
        FBXHeaderExtension: { FBXVersion: 6100 }
        Objects: {
            Model: "Model::Face", "Mesh" {
                Properties60: { Property: "Smile", "Number", "A+N",0 }
                Vertices: 0,0,0,1,0,0,0,1,0
                PolygonVertexIndex: 0,1,-3
                Shape: "Smile" {
                    Indexes: 2
                    Vertices: 0,0,1
                }
            }
        }
        Connections: { Connect: "OO", "Model::Face", "Model::Scene" }
        Takes: {
            Take: "Grin" {
                LocalTime: 0,46186158000
                ReferenceTime: 0,46186158000
                Model: "Model::Face" {
                    Channel: "Smile" {
                        Default: 0
                        KeyVer: 4005
                        KeyCount: 2
                        Key: 0,0,L,46186158000,100,L
                    }
                }
            }
        }"#;
    let scene = clean(&[(PATH, text.as_bytes())]);
    assert_eq!(value(&scene.clips[0], Property::Morph(0), 0.25), 0.25);
}

#[test]
fn a_squashed_maya_skeleton_keeps_its_bones_and_is_still_a_person() {
    let mut fbx = Fbx::in_metres();
    let (_, geometry) = fbx.square(&[], ROOT);
    let skin = fbx.add("Deformer Skin Skin", "", geometry);
    let (_, layer) = fbx.take("Squash", 0.0, 1.0);
    let mut chain = |mut parent: (u32, Vec3), side: &str, links: &[(&str, [f32; 3])]| {
        for (name, [x, y, z]) in links {
            let x = if side == "Right" { -x } else { *x };
            // Segment scale compensation: a bone's scale moves its children, but does not scale them.
            let place = [("Lcl Translation", &*format!("{x},{y},{z}")), ("InheritType", "2")];
            let bone = fbx.node(&format!("{side}{name}"), "LimbNode", &place, parent.0);
            parent = (bone, parent.1 + Vec3::new(x, *y, *z));
            fbx.cluster(
                skin,
                bone,
                parent.1,
                if *name == "Hips" { &[0, 1, 2, 3] } else { &[] },
                1.0,
            );
            fbx.curve(layer, bone, "Lcl Scaling|Y", LINEAR, &[(0.0, 1.0), (1.0, 0.5)]);
        }
        parent
    };
    let (up, out, down) = ([0.0, 0.2, 0.0], [0.25, 0.0, 0.0], [0.0, -0.45, 0.0]);
    let hips = chain((ROOT, Vec3::ZERO), "", &[("Hips", [0.0, 1.0, 0.0])]);
    let chest = chain(hips, "", &[("Spine", up), ("Chest", up)]);
    chain(chest, "", &[("Neck", up), ("Head", up)]);
    for side in ["Left", "Right"] {
        chain(chest, side, &[("Arm", out), ("ForeArm", out), ("Hand", out)]);
        let leg =
            [("UpLeg", [0.1, 0.0, 0.0]), ("Leg", down), ("Foot", down), ("Toes", [0.0, -0.1, 0.1])];
        chain(hips, side, &leg);
    }
    let text = fbx.text();
    let cooked = trefoil_assets::cook(PATH, &mut |_| Ok(text.clone().into())).unwrap();
    assert_eq!((cooked.report.joints, cooked.report.humanoid), (19, true));
    let rig = cooked.rig.unwrap();
    assert!(
        rig.nodes.iter().all(|node| node.name == "Square" || node.is_bone != node.name.is_empty())
    );
    let head = rig.nodes.iter().position(|node| node.name == "Head").unwrap();
    let squashed = rig.in_model_space(&rig.sample(&rig.clips[0], 1.0));
    assert_near(squashed[head].w_axis.truncate(), [0.0, 1.4, 0.0]);
}

//! Picks, and copies of skeletons.

use glam::Vec3;
use serde_json::json;
use trefoil_assets::scene::Scene;

use super::stage::*;

const CAST: [&str; 3] = ["Knight", "Mage", "Rogue"];

/// Three characters of two meshes, each mesh on its own skeleton, with all bones named alike. Each
/// has a prop, a texture and a take, which is baked for everyone.
fn pack(spacing: f32) -> Stage {
    let mut stage = Stage::default();
    let root = stage.node("RootNode", None, Vec3::ZERO);
    let mut arms = Vec::new();
    for (index, name) in CAST.into_iter().enumerate() {
        let holder = stage.node(name, Some(root), Vec3::X * spacing * index as f32);
        for (part, suffix, clad) in [("Top", "", 0..11), ("Legs", ".001", 11..19)] {
            let armature = stage.node("Armature", Some(holder), Vec3::ZERO);
            let bones = stage.skeleton(armature, suffix, 1.0);
            let mesh = stage.body(&format!("{part}{index}"), armature, &bones, clad);
            stage.texture(mesh, png(2, |_, _| [index as u8; 3]));
            arms.push(bones[HIPS]);
            if part == "Legs" {
                stage.thing(
                    &format!("Prop{index}"),
                    Some(bones[LEFT_HAND]),
                    Vec3::Y * 0.1,
                    cube(0.1),
                );
            }
        }
    }
    for (index, name) in CAST.into_iter().enumerate() {
        stage.swing(&format!("{name}|Bow"), &arms, 0.5 + index as f32);
        let channels = stage.scene.clips[index].channels.iter_mut().enumerate();
        channels.filter(|it| it.0 / 2 != index).for_each(|(_, it)| it.values[1] = it.values[0]);
    }
    stage
}

fn bones(scene: &Scene) -> usize {
    scene.nodes.iter().filter(|node| node.is_bone).count()
}

fn advice(stage: &Stage) -> String {
    let mut suggestions = stage.cook(&[], json!({})).suggestions.into_iter();
    suggestions.find(|it| it.kind == "pack").map(|it| it.message).unwrap_or_default()
}

#[test]
fn a_character_comes_out_alone_at_the_origin_on_one_skeleton() {
    for spacing in [0.0, 2.0] {
        let stage = pack(spacing);
        assert!(advice(&stage).contains("3 characters: Knight, Mage, Rogue"), "{}", advice(&stage));
        for (index, name) in CAST.into_iter().enumerate() {
            let cooked = stage.cook(&[name], json!({}));
            let (scene, clip) = (reread(&cooked), format!("{name}|Bow"));
            let parts = ["Legs", "Prop", "Top"].map(|part| format!("{part}{index}"));
            assert_eq!(meshes(&scene), parts);
            assert_eq!((bones(&scene), cooked.images.len(), scene.clips.len()), (19, 1, 1));
            for part in &parts {
                let place = Vec3::X * spacing * index as f32;
                assert_same(
                    posed(&scene, &clip, part),
                    posed(&stage.scene, &clip, part).into_iter().map(|it| it - place),
                );
            }
            assert!(
                cooked.warnings.is_empty() && cooked.suggestions.iter().all(|it| it.kind != "pack")
            );
        }
    }
}

#[test]
fn with_no_pick_each_character_keeps_its_own_skeleton_and_moves_as_it_did() {
    for spacing in [0.0, 2.0] {
        let stage = pack(spacing);
        let scene = stage.prepared(&[], json!({}));
        assert_eq!(bones(&scene), 3 * 19);
        for clip in &stage.scene.clips {
            for mesh in meshes(&stage.scene) {
                assert_same(posed(&scene, &clip.name, mesh), posed(&stage.scene, &clip.name, mesh));
            }
        }
    }
}

#[test]
fn a_copy_is_known_by_its_pose_and_not_by_its_names() {
    // The second skeleton's size, whether its left and right names are swapped, and the bones left.
    for (size, is_swapped, wanted) in [(1.0, false, 19), (1.0, true, 19), (1.1, false, 38)] {
        let (mut stage, first) = Stage::person(1.0);
        let armature = stage.node("Armature", None, Vec3::ZERO);
        let second = stage.skeleton(armature, "", size);
        for node in stage.scene.nodes[second[0]..].iter_mut().filter(|_| is_swapped) {
            node.name =
                node.name.replace("Left", "?").replace("Right", "Left").replace('?', "Right");
        }
        stage.body("Coat", armature, &second, 0..11);
        stage.swing("Wave", &[first[LEFT_ARM], second[LEFT_ARM]], 1.0);
        let scene = stage.prepared(&[], json!({}));
        assert_eq!(bones(&scene), wanted);
        assert_same(posed(&scene, "Wave", "Coat"), posed(&stage.scene, "Wave", "Coat"));
    }
}

#[test]
fn a_mesh_whose_copy_no_clip_drives_follows_the_other() {
    for is_nested in [false, true] {
        for driven in 0..if is_nested { 1 } else { 2 } {
            let (mut stage, first) = Stage::person(1.0);
            let armature = stage.node("Armature.001", None, Vec3::ZERO);
            let second = stage.skeleton(armature, "_1", 1.0);
            stage.body("Coat", armature, &second, 0..19);
            for (&twin, &bone) in second.iter().zip(&first).filter(|_| is_nested) {
                stage.scene.nodes[twin].parent = Some(bone);
                stage.scene.nodes[twin].rest.translation = Vec3::ZERO;
            }
            stage.swing("Wave", &[[&first, &second][driven][LEFT_ARM]], 1.0);
            let scene = stage.prepared(&[], json!({}));
            assert_eq!(bones(&scene), 19);
            for mesh in ["Body", "Coat"] {
                assert_same(
                    posed(&scene, "Wave", mesh),
                    posed(&stage.scene, "Wave", ["Body", "Coat"][driven]),
                );
            }
        }
    }
}

#[test]
fn a_copy_that_holds_only_some_bones_and_one_of_its_own_is_grafted_on() {
    let (mut stage, first) = Stage::person(1.0);
    let armature = stage.node("Armature", None, Vec3::ZERO);
    let mut second = stage.skeleton(armature, "", 1.0)[..5].to_vec();
    stage.scene.nodes.truncate(second[4] + 1);
    second.push(stage.node("Plait", Some(second[3]), Vec3::NEG_Z * 0.2));
    stage.body("Hair", armature, &second, 3..6);
    stage.swing("Nod", &[first[3], second[3], second[5]], 0.7);
    let scene = stage.prepared(&[], json!({}));
    assert_eq!(bones(&scene), 20);
    assert_same(posed(&scene, "Nod", "Hair"), posed(&stage.scene, "Nod", "Hair"));
}

#[test]
fn whole_bodies_on_one_skeleton_are_characters_and_parts_are_not() {
    let mut stage = Stage::default();
    let root = stage.node("Characters", None, Vec3::ZERO);
    let bones = stage.skeleton(root, "", 1.0);
    let mut parts = stage.clone();
    for name in ["SM_Chr_Knight_01", "SM_Chr_Knight_02", "SM_Chr_Mage_01"] {
        stage.body(name, root, &bones, 0..19);
    }
    stage.body("SM_Chr_Mage_01_Hair", root, &bones, 3..4);
    stage.thing("SM_Chr_Knight_01_Sword", Some(bones[LEFT_HAND]), Vec3::ZERO, cube(0.1));
    stage.thing("Torch", Some(bones[LEFT_HAND]), Vec3::ZERO, cube(0.1));
    stage.swing("Wave", &[bones[LEFT_ARM]], 1.0);
    assert!(
        advice(&stage).contains("SM_Chr_Knight_01, SM_Chr_Knight_02, SM_Chr_Mage_01."),
        "{}",
        advice(&stage)
    );
    let mage = stage.prepared(&["SM_Chr_Mage_01"], json!({}));
    assert_eq!(meshes(&mage), ["SM_Chr_Mage_01", "SM_Chr_Mage_01_Hair", "Torch"]);
    assert_same(posed(&mage, "Wave", "Torch"), posed(&stage.scene, "Wave", "Torch"));

    parts.body("Orc_Top", root, &bones, 0..11);
    parts.body("Orc_Legs", root, &bones, 11..19);
    assert_eq!(advice(&parts), "");
    parts.body("Elf_Top", root, &bones, 0..11);
    parts.body("Elf_Legs", root, &bones, 11..19);
    assert!(advice(&parts).contains("Orc, Elf"), "{}", advice(&parts));
    assert_eq!(meshes(&parts.prepared(&["Elf"], json!({}))), ["Elf_Legs", "Elf_Top"]);
}

#[test]
fn levels_of_detail_and_a_suit_leave_a_character_one() {
    let (mut stage, bones) = Stage::person(1.0);
    let simpler = stage.node("LOD_1", Some(0), Vec3::ZERO);
    stage.scene.nodes[20].name = "Body_LOD0".into();
    stage.body("Body.001", simpler, &bones, 0..19);
    assert_eq!(advice(&stage), "");
    stage.body("Suit", 0, &bones, 0..19);
    let suggestions = stage.cook(&[], json!({})).suggestions;
    assert!(suggestions.iter().any(|it| it.kind == "character" && it.entity.is_some()));
}

#[test]
fn characters_whose_names_are_all_alike_are_numbered() {
    let mut stage = Stage::default();
    for size in [1.0, 2.0] {
        let armature = stage.node("Armature", None, Vec3::Z * 5.0 * size);
        let bones = stage.skeleton(armature, "", size);
        stage.body("Body", armature, &bones, 0..19);
    }
    assert!(advice(&stage).contains("Body, Body~2"), "{}", advice(&stage));
    let second = stage.prepared(&["Body~2"], json!({}));
    assert_same(posed(&second, "", "Body"), posed(&Stage::person(2.0).0.scene, "", "Body"));
}

#[test]
fn a_prop_comes_off_its_sheet_or_its_bone() {
    let (mut stage, bones) = Stage::person(1.0);
    stage.thing("Sword", Some(bones[LEFT_HAND]), Vec3::Y * 0.1, cube(0.2));
    stage.swing("Wave", &[bones[LEFT_ARM]], 1.0);
    for name in ["Crate_LOD0", "Crate_LOD1", "UCX_Crate_01", "Crate_Large"] {
        stage.thing(name, None, Vec3::X * 9.0, cube(1.0));
    }
    stage.thing("Baked", None, Vec3::ZERO, boxes(&[([7.5, 0.0, 2.5], [8.5, 1.0, 3.5])]));
    let alone = |side| posed(&Stage::of(cube(side)).scene, "", "Thing");

    let sword = stage.cook(&["Sword"], json!({}));
    assert!(sword.rig.is_none());
    assert_same(
        posed(&reread(&sword), "", "Sword"),
        alone(0.2).into_iter().map(|it| it + Vec3::Y * 0.1),
    );
    assert_same(posed(&stage.prepared(&["Baked"], json!({})), "", "Baked"), alone(1.0));
    let cooked = stage.cook(&["Crate"], json!({}));
    assert_eq!(
        (meshes(&reread(&cooked)), cooked.data.parts.len()),
        (vec!["Crate_LOD0", "Crate_LOD1"], 1)
    );
    assert_same(posed(&reread(&cooked), "", "Crate_LOD1"), alone(1.0));
}

#[test]
fn an_unknown_pick_lists_what_there_is_and_a_doubtful_one_warns() {
    let settings = json!({ "variants": { "autumn": "autumn.png" } });
    let error = pack(2.0).try_cook(&["Knihgt"], settings).unwrap_err();
    assert_eq!(&*error.code, "T0441");
    assert!(
        error
            .remedy
            .starts_with("Did you mean \"Knight\"? It has autumn, Knight, Mage, Rogue, Top0"),
        "{error}"
    );
    assert_eq!(codes(&pack(2.0).cook(&["Armature"], json!({}))), ["T0442"]);
    assert_eq!(meshes(&pack(2.0).prepared(&["Mage", "Prop1"], json!({}))), ["Prop1"]);
}

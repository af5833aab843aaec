//! Sprites, trails, text and marks, as the quads that a presenter gets.

use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;
use trefoil_core::serde_json::{self, Value};
use trefoil_frame::*;

use crate::stage::{Stage, assert_near};

const AHEAD: Vec3 = Vec3::new(0.0, 0.0, -10.0);
const PEN: Pen = Pen { color: Color(0xff0000), seconds: 0.0 };

/// Composes a frame, for a presenter that has one image and whose letters are half an em wide.
fn layers(stage: &mut Stage, alpha: f32) -> [Vec<Quad>; 2] {
    let flats = &mut stage.framer.flats;
    let FlatRequests { images, wordings } = flats.take_requests().unwrap_or_default();
    for path in images.iter().filter(|path| *path == "sheet.png") {
        let (corner, size) = (Vec2::new(32.0, 0.0), Vec2::new(40.0, 20.0));
        flats.define_image(path, Region { page: 1.0, corner, size });
    }
    let halves = wordings.iter().map(|wording| wording.text.len() as f32 / 4.0);
    flats.measure(&halves.map(|half| [-half, -0.5, half, 0.5]).collect::<Vec<_>>());
    stage.draw(alpha);
    stage.framer.flats.quads().map(<[Quad]>::to_vec)
}

fn quads(stage: &mut Stage, alpha: f32) -> Vec<Quad> {
    layers(stage, alpha).concat()
}

fn tiles(stage: &Stage) -> Vec<Value> {
    let lines = serde_json::Deserializer::from_slice(stage.framer.flats.tiles());
    lines.into_iter().map(Result::unwrap).collect()
}

fn centre(quad: &Quad) -> Vec3 {
    quad.corners.iter().sum::<Vec3>() / 4.0
}

/// The least and the greatest X of a ribbon.
fn reach(quads: &[Quad]) -> Vec3 {
    let all = || quads.iter().flat_map(|quad| quad.corners).map(|corner| corner.x);
    Vec3::new(all().fold(f32::MAX, f32::min), all().fold(f32::MIN, f32::max), 0.0)
}

fn walk(stage: &mut Stage, id: EntityId, ticks: u32, step: f32) {
    for _ in 0..ticks {
        stage.transform(id).position.x += step;
        stage.tick();
    }
}

fn text(stage: &mut Stage, text: &str) -> WorldText {
    WorldText { text: stage.world.arena.add_text(text), ..WorldText::default() }
}

#[test]
fn sprites_are_culled_sorted_and_interpolated() {
    let mut stage = Stage::new();
    let [near, ..] = [-5.0, -20.0, 5.0, -10.0].map(|z| stage.spawn(Vec3::Z * z, Sprite::default()));
    stage.spawn(AHEAD, Sprite { on_top: Flag::ON, ..Sprite::default() });
    stage.tick();
    walk(&mut stage, near, 1, 1.0);
    let [in_world, on_top] = layers(&mut stage, 0.25);
    assert_eq!(in_world.iter().map(|quad| centre(quad).z).collect::<Vec<_>>(), [-20., -10., -5.]);
    assert_near(centre(&in_world[2]), [0.25, 0.0, -5.0]);
    assert_eq!(on_top.len(), 1);
}

#[test]
fn a_sprite_is_scaled_and_rolled_about_its_pivot() {
    let mut stage = Stage::new();
    let (size, pivot) = (Vec2::new(2.0, 1.0), Vec2::ZERO);
    let id = stage.spawn(AHEAD, Sprite { size, pivot, roll_degrees: 90.0, ..Sprite::default() });
    stage.transform(id).scale = Vec3::new(2.0, 3.0, 1.0);
    let [bottom_left, bottom_right, top_left, _] = quads(stage.tick(), 1.0)[0].corners;
    assert_near(bottom_left, [0.0, 0.0, -10.0]);
    assert_near(bottom_right, [0.0, 4.0, -10.0]);
    assert_near(top_left, [-3.0, 0.0, -10.0]);
}

#[test]
fn a_sprite_faces_the_screen_or_stands_or_turns_with_its_entity() {
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::new(0.0, 10.0, 10.0), trefoil_core::Camera::default());
    stage.transform(camera).rotation = Quat::from_rotation_x(-45_f32.to_radians());
    for facing in [Facing::Camera, Facing::Upright, Facing::Entity] {
        let id = stage.spawn(Vec3::X, Sprite { facing: facing.into(), ..Sprite::default() });
        stage.transform(id).rotation = Quat::from_rotation_x(-90_f32.to_radians());
    }
    let drawn = quads(stage.tick(), 1.0);
    let up = |index: usize| drawn[index].corners[2] - drawn[index].corners[0];
    assert_near(up(0), [0.0, 0.5_f32.sqrt(), -(0.5_f32.sqrt())]);
    assert_near(up(1), [0.0, 1.0, 0.0]);
    assert_near(up(2), [0.0, 0.0, -1.0]);
}

#[test]
fn frames_of_a_sheet_wrap_and_an_unknown_image_is_magenta() {
    let mut stage = Stage::new();
    for (path, frame) in [("sheet.png", 13), ("sheet.png", -1), ("gone.png", 0)] {
        let image = Asset(stage.world.arena.add_text(path));
        stage.spawn(AHEAD, Sprite { image, columns: 4, rows: 2, frame, ..Sprite::default() });
    }
    let drawn = quads(stage.tick(), 1.0);
    assert_eq!((drawn[0].texels, drawn[0].page), ([42.0, 10.0, 52.0, 20.0], 1.0));
    assert_eq!(drawn[1].texels, [62.0, 10.0, 72.0, 20.0]);
    assert_eq!(drawn[2].colors[0], [1.0, 0.0, 1.0, 1.0]);
}

#[test]
fn an_ancestor_tints_fades_and_hides_all_three_kinds() {
    let mut stage = Stage::new();
    let parent = stage
        .spawn(AHEAD, Appearance { tint: Color(0xff0000), opacity: 0.5, ..Appearance::default() });
    let child = stage.spawn(Vec3::ZERO, Sprite::default());
    let label = text(&mut stage, "a");
    stage.world.insert(child, label);
    stage.world.insert(child, Trail { tail_opacity: 1.0, ..Trail::default() });
    stage.world.set_parent(child, Some(parent)).unwrap();
    walk(&mut stage, parent, 2, 0.1);
    let drawn = quads(&mut stage, 1.0);
    assert!(drawn.len() >= 3 && drawn.iter().all(|quad| quad.colors[0] == [1.0, 0.0, 0.0, 0.5]));
    for (visible, count) in [(Flag::OFF, 0), (Flag::ON, drawn.len())] {
        stage.world.get_mut::<Appearance>(parent).unwrap().visible = visible;
        assert_eq!(quads(stage.tick(), 1.0).len(), count);
    }
    stage.world.destroy(parent);
    assert_eq!(quads(stage.tick(), 1.0), []);
}

#[test]
fn both_ends_of_a_trail_glide_between_ticks_and_it_fades_at_rest() {
    let mut stage = Stage::new();
    let id = stage.spawn(AHEAD, Trail { seconds: 0.1, ..Trail::default() });
    walk(stage.tick(), id, 20, 0.1);
    for alpha in [0.0, 0.3, 1.0] {
        let head = 1.9 + 0.1 * alpha;
        assert_near(reach(&quads(&mut stage, alpha)), [head - 0.6, head, 0.0]);
    }
    walk(&mut stage, id, 7, 0.0);
    assert_eq!(quads(&mut stage, 1.0), []);
}

#[test]
fn a_trail_is_broken_by_a_teleport_and_by_not_emitting() {
    let mut stage = Stage::new();
    let id = stage.spawn(AHEAD, Trail::default());
    walk(stage.tick(), id, 2, 0.1);
    walk(&mut stage, id, 1, 5.0);
    walk(&mut stage, id, 2, 0.1);
    stage.world.get_mut::<Trail>(id).unwrap().emitting = Flag::OFF;
    walk(&mut stage, id, 3, 0.1);
    let drawn = quads(&mut stage, 1.0);
    assert_eq!(drawn.len(), 4);
    assert_near(reach(&drawn), [0.0, 5.4, 0.0]);
}

#[test]
fn trails_and_marks_follow_the_origin() {
    let mut stage = Stage::new();
    let id = stage.spawn(AHEAD, Trail::default());
    walk(stage.tick(), id, 4, 0.1);
    stage.framer.flats.mark(AHEAD, Figure::Line(Vec3::X), PEN);
    stage.world.shift_origin(IVec3::new(100, 0, 0));
    walk(&mut stage, id, 1, 0.1);
    let [trail, line] = layers(&mut stage, 1.0);
    assert_eq!(trail.len(), 5);
    assert_near(reach(&trail), [-100.0, -99.5, 0.0]);
    assert_near(reach(&line), [-100.0, -99.0, 0.0]);
}

#[test]
fn text_is_painted_once_and_more_sharply_up_close() {
    let mut stage = Stage::new();
    let label = text(&mut stage, "Hello");
    let id = stage.spawn(AHEAD * 3.0, label);
    let sharpness = |stage: &mut Stage| {
        quads(stage.tick(), 1.0);
        tiles(stage).first().map(|tile| tile["sharpness"].as_u64().unwrap())
    };
    assert_eq!(sharpness(&mut stage), Some(32));
    stage.world.get_mut::<WorldText>(id).unwrap().color = Color(0xff0000);
    assert_eq!(sharpness(&mut stage), None);
    stage.transform(id).position.z = -30.0 / 8.0;
    assert_eq!(sharpness(&mut stage), Some(256));
}

#[test]
fn ever_changing_text_stays_on_one_page() {
    let mut stage = Stage::new();
    let id = stage.spawn(AHEAD, WorldText::default());
    for number in 0..10_000 {
        let label = text(&mut stage, &number.to_string());
        stage.world.insert(id, label);
        let drawn = quads(stage.tick(), 1.0);
        assert!(!drawn.is_empty() && drawn.iter().all(|quad| quad.page == 0.0));
    }
}

#[test]
fn a_crowd_of_text_is_made_coarser_until_it_fits() {
    let mut stage = Stage::new();
    for number in 0..400 {
        let label = text(&mut stage, &format!("{number:08}"));
        stage.spawn(AHEAD / 2.0, WorldText { color: Color(number), ..label });
    }
    for _ in 0..4 {
        quads(stage.tick(), 1.0);
    }
    let drawn = quads(&mut stage, 1.0);
    assert_eq!(drawn.chunk_by(|a, b| a.colors == b.colors).count(), 400);
    assert_eq!(tiles(&stage).len(), 0);
}

#[test]
fn marks_last_their_time_and_keep_their_width_on_the_screen() {
    let mut stage = Stage::new();
    let flats = &mut stage.framer.flats;
    flats.mark(AHEAD * 4.0, Figure::Line(Vec3::X), PEN);
    flats.mark(AHEAD, Figure::Line(Vec3::X), Pen { seconds: 0.05, ..PEN });
    let drawn = quads(stage.tick(), 1.0);
    let width = |index: usize| drawn[index].corners[0].distance(drawn[index].corners[1]);
    assert!((width(0) / width(1) - 4.0).abs() < 1e-3);
    assert_eq!([(); 3].map(|()| quads(stage.tick(), 1.0).len()), [1, 1, 0]);

    for _ in 0..20_000 {
        stage.framer.flats.mark(AHEAD, Figure::Line(Vec3::X), PEN);
    }
    assert_eq!(quads(stage.tick(), 1.0).len(), 10_000);
}

#[test]
fn any_bits_in_a_row_are_harmless() {
    let mut stage = Stage::new();
    let label = text(&mut stage, "odd");
    for odd in [f32::NAN, f32::INFINITY, -1e30, 1e30, 0.0] {
        let (size, whole) = (Vec2::splat(odd), odd as i32);
        let image = Asset(stage.world.arena.add_text("sheet.png"));
        let sheet =
            Sprite { image, columns: whole, rows: whole, frame: whole, ..Sprite::default() };
        let id = stage.spawn(AHEAD, sheet);
        stage.spawn(AHEAD, Sprite { size, opacity: odd, ..Sprite::default() });
        stage.world.insert(id, Trail { seconds: odd, width: odd, ..Trail::default() });
        stage.world.insert(id, WorldText { size: odd, outline: odd, ..label });
        walk(&mut stage, id, 3, 0.1);
    }
    assert!(!quads(&mut stage, 0.5).is_empty());
}

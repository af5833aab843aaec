//! Rooms and portals, against rays that are traced through the walls.

use std::f32::consts::FRAC_PI_2;

use trefoil_core::glam::{IVec3, Vec2};
use trefoil_core::prelude::*;
use trefoil_core::{Camera, CameraShot};
use trefoil_frame::*;

use crate::stage::{Dice, Stage, outside};

const ROOM: Vec3 = Vec3::new(6.0, 4.0, 6.0);
const DOOR: Vec2 = Vec2::new(1.6, 3.0);

fn room(stage: &mut Stage, x: f32, z: f32) -> EntityId {
    stage.spawn(Vec3::new(x, 0.0, z), Room { size: ROOM })
}

fn door(stage: &mut Stage, x: f32, z: f32) -> EntityId {
    stage.spawn(Vec3::new(x, 0.0, z), Portal { size: DOOR, ..Portal::default() })
}

fn seen<const N: usize>(stage: &mut Stage, ids: [EntityId; N]) -> [bool; N] {
    let picture = stage.tick().draw(1.0);
    ids.map(|id| picture.of(id).is_some())
}

#[test]
fn a_door_shows_only_what_is_behind_it_and_only_while_it_is_open() {
    let mut stage = Stage::new();
    for z in [0.0, -6.0, -12.0] {
        room(&mut stage, 0.0, z);
    }
    let first = door(&mut stage, 0.0, -3.0);
    let [here, ahead, aside, sealed, outdoors] =
        [(1.0, -2.0), (0.0, -7.0), (2.3, -4.0), (0.0, -12.0), (0.0, -30.0)]
            .map(|(x, z)| stage.cube(x, 0.0, z));
    let all = [here, ahead, aside, sealed, outdoors];
    assert_eq!(seen(&mut stage, all), [true, true, false, false, false]);
    door(&mut stage, 0.0, -9.0);
    door(&mut stage, 0.0, -15.0);
    assert_eq!(seen(&mut stage, all), [true, true, false, true, true]);
    stage.world.get_mut::<Portal>(first).unwrap().open = Flag::OFF;
    assert_eq!(seen(&mut stage, all), [true, false, false, false, false]);
    stage.world.shift_origin(IVec3::new(40, 0, 7));
    assert_eq!(seen(&mut stage, all), [true, false, false, false, false]);
}

#[test]
fn from_outdoors_a_room_shows_its_walls_and_hides_its_furniture_while_it_stands() {
    let mut stage = Stage::new();
    let hut = room(&mut stage, 0.0, -20.0);
    let flush = stage.cube(0.0, 0.0, -17.5);
    let on_the_floor = stage.cube(0.0, -1.5, -20.0);
    let lamp = PointLight { range: 1.0, ..PointLight::default() };
    stage.spawn(Vec3::new(0.0, 0.0, -20.0), lamp);
    let both = [flush, on_the_floor];
    assert_eq!(seen(&mut stage, both), [true, false]);
    let picture = stage.draw(1.0);
    assert!(picture.lamps.is_empty() && !picture.casts_shadow(on_the_floor));

    for (opacity, is_seen) in [(0.5, true), (1.0, false)] {
        stage.world.insert(hut, Appearance { opacity, ..Appearance::default() });
        assert_eq!(seen(&mut stage, both), [true, is_seen]);
    }
    stage.framer.look_from(CameraShot::new(&Camera::default(), &Transform::default()), Some(20.0));
    assert_eq!(seen(&mut stage, both), [true, true], "to whoever frames it");
    stage.framer.look_away();
    assert_eq!(seen(&mut stage, both), [true, false]);
    stage.transform(hut).position.x += 20.0;
    assert_eq!(seen(&mut stage, both), [true, true]);
    stage.transform(hut).position.x -= 20.0;
    assert_eq!(seen(&mut stage, both), [true, false]);
    stage.world.destroy(hut);
    assert_eq!(seen(&mut stage, both), [true, true]);
}

#[test]
fn the_outdoors_stays_in_sight_on_the_way_out_through_a_thick_wall() {
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::ZERO, Camera::default());
    room(&mut stage, 0.0, 0.0);
    door(&mut stage, 0.0, -2.8);
    let tree = stage.cube(0.0, 0.0, -20.0);
    for step in 0..80 {
        stage.transform(camera).position.z = -0.05 * step as f32;
        assert_eq!(seen(&mut stage, [tree]), [true], "at step {step}");
    }
}

#[test]
fn what_happens_in_a_closed_room_costs_the_outdoors_nothing() {
    let mut stage = Stage::new();
    let hut = room(&mut stage, 0.0, -10.0);
    let ball = stage.cube(0.0, -1.5, -10.0);
    stage.cube(5.0, 0.0, -10.0);
    stage.tick().draw(1.0);
    stage.transform(ball).position.x += 0.1;
    stage.tick().draw(1.0);
    stage.transform(ball).position.x += 0.1;
    stage.world.insert(hut, Appearance { tint: Color(0xff0000), ..Appearance::default() });
    let picture = stage.tick().draw(1.0);
    assert_eq!((picture.view.len(), picture.changed_clusters), (1, 0));
    assert_eq!(picture.redrawn(), [false, false]);
}

#[test]
fn a_portal_that_joins_nothing_is_reported_as_its_level_starts() {
    for (z, turn, problems) in [(-3.0, 0.0, 0), (-3.0, FRAC_PI_2, 1), (0.0, 0.0, 1), (50.0, 0.0, 0)]
    {
        let mut stage = Stage::empty();
        let kept = [room(&mut stage, 0.0, 0.0), door(&mut stage, 0.0, z)];
        stage.transform(kept[1]).rotation = Quat::from_rotation_y(turn);
        stage.world.enter_level("house", &[], &kept).unwrap();
        let found = stage.simulate().simulate().world.take_problems();
        assert_eq!(found.iter().filter(|it| &*it.code == "T0840").count(), problems, "{z}, {turn}");
    }
}

#[test]
fn what_the_sun_shines_on_through_a_window_casts_a_shadow() {
    let mut stage = Stage::new();
    let sun = Sun { elevation_degrees: 0.0, azimuth_degrees: 180.0, ..Sun::default() };
    stage.spawn(Vec3::ZERO, sun);
    room(&mut stage, 0.0, 0.0);
    let [lit, aside] = [0.0, 2.3].map(|x| stage.cube(x, 0.0, -2.0));
    assert!(!stage.tick().draw(1.0).casts_shadow(lit));
    door(&mut stage, 0.0, -3.0);
    let picture = stage.tick().draw(1.0);
    assert!(picture.casts_shadow(lit) && !picture.casts_shadow(aside));
}

/// Five by five rooms, with doors in about half of their walls.
struct Maze {
    /// Where each is.
    doors: Vec<Vec3>,
}

impl Maze {
    const HALF: f32 = 2.5 * ROOM.x;

    fn build(stage: &mut Stage, dice: &mut Dice, whole: &Transform) -> Self {
        let mut doors = Vec::new();
        for (along, across) in (-2..=2).flat_map(|a| (-2..=3).map(move |b| (a as f32, b as f32))) {
            let (along, across) = (along * ROOM.x, across * ROOM.x);
            if across < Self::HALF {
                let id = room(stage, 0.0, 0.0);
                stage.world.insert(id, whole.then(&Transform::at(Vec3::new(along, 0.0, across))));
            }
            for turn in [0.0, FRAC_PI_2] {
                let rotation = Quat::from_rotation_y(turn);
                let position =
                    rotation * Vec3::new(along + dice.roll(), 0.0, across - ROOM.x / 2.0);
                if dice.roll() > 0.0 {
                    let id = door(stage, 0.0, 0.0);
                    let pose = Transform { rotation, ..Transform::at(position) };
                    stage.world.insert(id, whole.then(&pose));
                    doors.push(position);
                }
            }
        }
        Self { doors }
    }

    /// Whether no wall, floor or roof lies between two points.
    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let limit = Vec3::new(Self::HALF, ROOM.y / 2.0, Self::HALF) + 1e-3;
        let walls = (0..6).map(|wall| wall as f32 * ROOM.x - Self::HALF);
        let slabs = [(1, -ROOM.y / 2.0), (1, ROOM.y / 2.0)];
        walls.flat_map(|at| [(0, at), (2, at)]).chain(slabs).all(|(axis, at)| {
            let share = (at - from[axis]) / (to[axis] - from[axis]);
            let point = from.lerp(to, share);
            let is_in = |door: &Vec3| {
                let offset = (point - *door).abs();
                offset[axis] < 1e-3 && offset.y < DOOR.y / 2.0 && offset.x + offset.z < DOOR.x / 2.0
            };
            !(0.0..1.0).contains(&share)
                || point.abs().cmpgt(limit).any()
                || (axis != 1 && self.doors.iter().any(is_in))
        })
    }
}

#[test]
fn whatever_a_ray_reaches_is_drawn_and_most_else_is_not() {
    let mut dice = Dice(21);
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::ZERO, Camera { fov_degrees: 80.0, ..Camera::default() });
    let whole = Transform { rotation: Quat::from_rotation_y(0.5), ..Transform::at(Vec3::X * 70.0) };
    let maze = Maze::build(&mut stage, &mut dice, &whole);
    let somewhere = |dice: &mut Dice| dice.vector() * Vec3::new(19.0, 1.4, 19.0);
    let small = Shape { size: Vec3::splat(0.4), ..Shape::default() };
    let things: Vec<_> =
        (0..500).map(|_| stage.spawn(whole.point(somewhere(&mut dice)), small)).collect();
    let (mut reached, mut drawn, mut in_view) = (0, 0, 0);
    for frame in 0..300 {
        if frame % 10 == 0 {
            stage.transform(camera).position = whole.point(somewhere(&mut dice));
        }
        let pose = stage.transform(camera);
        pose.rotation *= Quat::from_rotation_y(dice.roll() * 0.3);
        pose.position += (dice.vector() * 0.4).with_y(0.0);
        for &id in &things[frame..frame + 5] {
            stage.transform(id).position += (dice.vector() * 0.5).with_y(0.0);
        }
        let picture = stage.tick().draw(1.0);
        let view = picture.scenery.view;
        let local = |point| whole.child_for(&Transform::at(point)).position;
        for &id in &things {
            let (place, is_drawn) = (stage.world.pose(id).position, picture.of(id).is_some());
            let is_in_view = outside(&view, place) < 0.0;
            let is_reached = is_in_view && maze.is_clear(local(view.eye), local(place));
            assert!(is_drawn || !is_reached, "frame {frame} lacks {id:?}");
            reached += usize::from(is_reached);
            in_view += usize::from(is_in_view);
            drawn += usize::from(is_drawn);
        }
        let mut slots: Vec<_> = picture.view.iter().map(|(pose, _)| pose.slot as u32).collect();
        slots.sort_unstable();
        assert!(slots.windows(2).all(|it| it[0] != it[1]), "frame {frame} has a thing twice");
    }
    assert!(reached > 2000 && drawn < in_view / 2, "{reached} < {drawn} < {in_view}");
}

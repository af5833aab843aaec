//! The wire figures of colliders, lights, cameras and rooms: those of the selection, and all of a
//! kind whose layer is on.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::f32::consts::TAU;

use trefoil_core::prelude::*;
use trefoil_core::{Camera, CameraShot, Geometry, ModelData, Record};
use trefoil_frame::{PointLight, Portal, Room, SpotLight, Sun};
use trefoil_gameplay::CharacterController;
use trefoil_physics::{Collider, ColliderShape, convex_hull};

use super::pen::{Pen, Tone, creases};
use super::{Layers, shown_pose};
use crate::gizmo::Sized;
use crate::solid::{Extent, model};
use crate::survey::{Family, Sight};

/// Of each kind, the nearest so many are drawn.
const MAX_FIGURES: usize = 1500;
/// So many meshes keep their edges from one frame to the next.
const MAX_KEPT: usize = 512;
/// How far a camera's figure reaches, in metres.
const CAMERA_DEPTH: f32 = 1.5;

/// The edges of hulls and meshes, by form and content hash.
#[derive(Default)]
pub(crate) struct Wires(BTreeMap<(ColliderShape, u64), Vec<[Vec3; 2]>>);

impl Wires {
    pub fn draw(&mut self, sight: &Sight, layers: Layers, selected: &Family) -> Vec<[f32; 4]> {
        let (world, mut pen) = (sight.world, Pen::default());
        let rigid = |id| Transform { scale: Vec3::ONE, ..shown_pose(world, id) };

        pen.tone = Tone::Camera;
        for (id, camera) in nearest::<Camera>(sight, layers.cameras, selected) {
            pen.pose = rigid(id);
            frustum(&mut pen, camera);
        }
        // Rooms are fitted to each other, so one that is selected shows them all.
        let rooms = world.each::<Room>().map(|(id, _)| id);
        let mut parts = rooms.chain(world.each::<Portal>().map(|(id, _)| id));
        let shows_rooms = layers.cameras || parts.any(|id| selected.has(id.slot()));
        for (id, room) in nearest::<Room>(sight, shows_rooms, selected) {
            pen.pose = world.pose(id);
            pen.cuboid(room.size);
        }
        pen.tone = Tone::Light;
        for (id, portal) in nearest::<Portal>(sight, shows_rooms, selected) {
            pen.pose = world.pose(id);
            doorway(&mut pen, portal);
        }
        for (id, light) in nearest::<PointLight>(sight, layers.lights, selected) {
            pen.pose = Transform::at(world.pose(id).position);
            pen.barrel(light.range, 0.0, true);
        }
        for (id, light) in nearest::<SpotLight>(sight, layers.lights, selected) {
            pen.pose = rigid(id);
            cone(&mut pen, light);
        }
        for (id, sun) in nearest::<Sun>(sight, layers.lights, selected) {
            if world.has::<Transform>(id) {
                rays(&mut pen, sun, world.pose(id).position);
            }
        }
        pen.tone = Tone::Collider;
        for (id, character) in nearest::<CharacterController>(sight, layers.colliders, selected) {
            primitive(&mut pen, &Sized::of_character(character, &world.pose(id)));
        }
        for (id, collider) in nearest::<Collider>(sight, layers.colliders, selected) {
            pen.tone = if collider.trigger.get() { Tone::Trigger } else { Tone::Collider };
            let pose = world.pose(id);
            match Sized::of_collider(collider, &pose) {
                _ if pen.is_full() => break,
                Some(sized) => primitive(&mut pen, &sized),
                None => {
                    pen.pose = Transform { position: pose.point(collider.offset), ..pose };
                    let edges = self.edges(world, id, collider.shape.get()).unwrap_or_default();
                    edges.iter().for_each(|&[from, to]| pen.line(from, to));
                }
            }
        }
        pen.ends
    }

    fn edges(&mut self, world: &World, id: EntityId, form: ColliderShape) -> Option<&[[Vec3; 2]]> {
        let geometry = world.get::<Geometry>(id);
        let hash = match geometry {
            Some(geometry) => geometry.surface_hash(&world.arena),
            None => model(world, id)??.hash,
        };
        if !self.0.contains_key(&(form, hash)) {
            if self.0.len() >= MAX_KEPT {
                self.0.clear();
            }
            let mesh = match geometry {
                Some(geometry) => Cow::Owned(geometry.surface(&world.arena).unwrap_or_default()),
                None => Cow::Borrowed(model(world, id)??),
            };
            self.0.insert((form, hash), outline(&mesh, form));
        }
        self.0.get(&(form, hash)).map(Vec::as_slice)
    }
}

fn outline(mesh: &ModelData, form: ColliderShape) -> Vec<[Vec3; 2]> {
    let whole = || creases(&mesh.vertices, &mesh.triangles);
    let hull =
        |points: &[Vec3]| convex_hull(points).map(|(corners, faces)| creases(&corners, &faces));
    match form {
        ColliderShape::Mesh => whole(),
        ColliderShape::Parts if !mesh.parts.is_empty() => {
            mesh.parts.iter().filter_map(|part| hull(part)).flatten().collect()
        }
        // A flat model has no hull but itself.
        _ => hull(&mesh.vertices).unwrap_or_else(whole),
    }
}

/// The holders of a component that get a figure: the selected ones, and then from near to far.
fn nearest<'w, T: Record>(
    sight: &Sight<'w>,
    all: bool,
    selected: &Family,
) -> Vec<(EntityId, &'w T)> {
    /// A figure may reach into the picture from an entity this many metres outside it.
    const MARGIN: f32 = 30.0;
    let mut found: Vec<_> = (sight.world.each::<T>())
        .filter(|(id, _)| all || selected.has(id.slot()))
        .filter_map(|(id, component)| {
            let (position, is_other) = (sight.world.pose(id).position, !selected.has(id.slot()));
            let rank = (is_other, position.distance_squared(sight.lens.shot.position).to_bits());
            (!is_other || sight.lens.sees(position, MARGIN)).then_some((rank, id, component))
        })
        .collect();
    found.sort_unstable_by_key(|&(rank, ..)| rank);
    found.into_iter().take(MAX_FIGURES).map(|(_, id, component)| (id, component)).collect()
}

fn primitive(pen: &mut Pen, sized: &Sized) {
    pen.pose = Transform { rotation: sized.rotation, ..Transform::at(sized.centre) };
    let half = sized.size() / 2.0;
    match sized.shape {
        ColliderShape::Box => pen.cuboid(sized.size()),
        ColliderShape::Cylinder => pen.barrel(half.x, half.y, false),
        _ => pen.barrel(half.x, half.y - half.x, true),
    }
}

fn frustum(pen: &mut Pen, camera: &Camera) {
    let shot = CameraShot::new(camera, &Transform::default());
    let corners = Extent::around(Vec3::ZERO, Vec3::splat(2.0)).corners().map(|corner| {
        let depth = if corner.z < 0.0 { CAMERA_DEPTH } else { 0.0 };
        (corner.truncate() * shot.half_size(depth, 16.0 / 9.0)).extend(-depth)
    });
    pen.cage(corners);
    // A roof shows which way is up.
    let (eaves, width) = (corners[2].midpoint(corners[3]), (corners[3] - corners[2]) / 6.0);
    for side in [width, -width] {
        pen.line(eaves + side, eaves + Vec3::Y * width.x * 0.7);
    }
}

/// A rectangle, which is crossed out while it is shut.
fn doorway(pen: &mut Pen, portal: &Portal) {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|corner| (Vec2::from(corner) * portal.size).extend(0.0));
    let lines = [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2), (1, 3)];
    for &(from, to) in &lines[..if portal.open.get() { 4 } else { 6 }] {
        pen.line(corners[from], corners[to]);
    }
}

fn cone(pen: &mut Pen, light: &SpotLight) {
    let (sine, cosine) = light.angle_degrees.to_radians().sin_cos();
    let (centre, radius) = (Vec3::NEG_Z * cosine * light.range, sine * light.range);
    pen.arc(centre, Vec3::X * radius, Vec3::Y * radius, TAU);
    for side in [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y] {
        pen.line(Vec3::ZERO, centre + side * radius);
    }
}

fn rays(pen: &mut Pen, sun: &Sun, position: Vec3) {
    let rotation = Quat::from_rotation_y(sun.azimuth_degrees.to_radians())
        * Quat::from_rotation_x(-sun.elevation_degrees.to_radians());
    pen.pose = Transform { rotation, ..Transform::at(position) };
    pen.arc(Vec3::ZERO, Vec3::X * 0.4, Vec3::Y * 0.4, TAU);
    for step in 0..8 {
        let start = (Vec2::from_angle(TAU * step as f32 / 8.0) * 0.4).extend(0.0);
        pen.line(start, start + Vec3::NEG_Z * 1.6);
    }
}

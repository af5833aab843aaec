//! Makes simpler lists of triangles over a primitive's own vertices, with meshoptimizer. No vertex
//! is made or moved, so skins and morphs work at every level.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter};
use trefoil_core::content_hash;

use super::paint::Paint;
use crate::scene::{Mesh, Primitive, Role, Scene, Topology};

/// For each level: the share of the triangles to aim for, and how far the surface may stray, as a
/// share of the mesh's longest side. That is a pixel or two at the size where the framer takes the level.
const LEVELS: [(f32, f32); 3] = [(0.5, 0.01), (0.25, 0.02), (0.12, 0.04)];
/// A level with more than this share of the last one's triangles is not worth its memory.
const MAX_KEPT: f32 = 0.8;
/// Fewer triangles than this cost less than choosing a level does.
const MIN_TRIANGLES: usize = 32;
/// Colours that differ by less than this, within a cell of a palette, may be blended.
const MAX_SHADE: f32 = 0.15;

/// What the simplifier tries to keep: a normal, a colour, a place in the skeleton and a morph.
type Attributes = [Vec3; 4];
const WEIGHTS: Attributes =
    [Vec3::splat(0.1), Vec3::splat(0.25), Vec3::splat(0.1), Vec3::splat(2.0)];

/// Gives up to `count` levels to each mesh that the artist gave none.
pub(super) fn generate(scene: &mut Scene, count: u8) {
    if count == 0 {
        return;
    }
    let paints: Vec<Paint> = (0..scene.materials.len()).map(|it| Paint::of(scene, it)).collect();
    let mut is_plain = vec![false; scene.meshes.len()];
    for node in scene.nodes.iter().filter(|node| node.role == Role::Drawn) {
        node.mesh.iter().for_each(|&mesh| is_plain[mesh] = true);
    }
    for (mesh, _) in scene.meshes.iter_mut().zip(is_plain).filter(|it| it.1) {
        simplify_mesh(mesh, &paints, &LEVELS[..usize::from(count)]);
    }
}

fn simplify_mesh(mesh: &mut Mesh, paints: &[Paint], levels: &[(f32, f32)]) {
    // The primitive that uses each position, or none where materials meet.
    let mut users: BTreeMap<[u32; 3], Option<usize>> = BTreeMap::new();
    let (mut min, mut max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    for (index, primitive) in mesh.primitives.iter().enumerate() {
        for point in primitive.indices.iter().map(|&it| primitive.positions[it as usize]) {
            let user = users.entry(key(point)).or_insert(Some(index));
            *user = user.filter(|&it| it == index);
            (min, max) = (min.min(point), max.max(point));
        }
    }
    let size = (max - min).max_element();
    for primitive in &mut mesh.primitives {
        let is_worth = primitive.topology == Topology::Triangles
            && primitive.indices.len() >= 3 * MIN_TRIANGLES;
        if is_worth && size.is_normal() {
            let is_border = |point| users.get(&key(point)) == Some(&None);
            let material = primitive.material.filter(|_| !primitive.uvs.is_empty());
            let paint = material.map_or(&Paint::Plain, |material| &paints[material]);
            primitive.lods = simplify(primitive, paint, levels, size, &is_border);
        }
    }
}

fn simplify(
    primitive: &Primitive,
    paint: &Paint,
    levels: &[(f32, f32)],
    size: f32,
    is_border: &impl Fn(Vec3) -> bool,
) -> Vec<Vec<u32>> {
    let vertices = 0..primitive.positions.len();
    let attributes: Vec<Attributes> =
        vertices.map(|it| attributes(primitive, paint, it, size)).collect();
    let (indices, flags) = seams(primitive, paint, &attributes, is_border);
    let stride = size_of::<Vec3>();
    let Ok(positions) =
        VertexDataAdapter::new(bytemuck::cast_slice(&primitive.positions), stride, 0)
    else {
        return Vec::new();
    };
    // Without `Permissive`, no edge of a flat-shaded mesh could collapse, as each is a seam. Open
    // borders stay, since other pieces meet them: a window its wall, or a tile the next.
    let mut options =
        SimplifyOptions::Permissive | SimplifyOptions::LockBorder | SimplifyOptions::ErrorAbsolute;
    options.set(SimplifyOptions::RegularizeLight, !primitive.influences.is_empty());

    let mut lods: Vec<Vec<u32>> = Vec::new();
    for &(share, error) in levels {
        let simpler = meshopt::simplify_with_attributes_and_locks(
            &indices,
            &positions,
            bytemuck::cast_slice(&attributes),
            bytemuck::cast_slice(&WEIGHTS),
            size_of::<Attributes>(),
            &flags,
            (indices.len() as f32 * share) as usize,
            error * size,
            options,
            None,
        );
        let last = lods.last().unwrap_or(&indices).len();
        if !simpler.is_empty() && simpler.len() as f32 <= last as f32 * MAX_KEPT {
            lods.push(meshopt::optimize_vertex_cache(&simpler, primitive.positions.len()));
        }
    }
    if let Paint::Palette(palette) = paint {
        // A chain of collapses, each within one shade, can still end in another cell.
        let smears = |indices: &[u32]| palette.smears(indices, &primitive.uvs[0]);
        let before = smears(&indices);
        if lods.iter().any(|level| smears(level) > before) {
            return simplify(primitive, &Paint::Textured, levels, size, is_border);
        }
    }
    lods
}

fn attributes(primitive: &Primitive, paint: &Paint, vertex: usize, size: f32) -> Attributes {
    // Each joint and each morph stands for a point of its own, so that no two cancel out.
    let landmark = |number: usize| {
        let [x, y, z, ..] = content_hash(&(number as u32).to_le_bytes()).to_le_bytes();
        Vec3::new(x.into(), y.into(), z.into()) / 255.0
    };
    let joints = primitive
        .influences
        .get(vertex)
        .into_iter()
        .flat_map(|it| it.joints.iter().zip(it.weights));
    let morphs = primitive.morphs.iter().map(|it| it.positions[vertex]).enumerate();
    let swatch = match paint {
        Paint::Palette(palette) => palette.color(primitive.uvs[0][vertex]),
        Paint::Plain | Paint::Textured => Vec3::ONE,
    };
    [
        primitive.normals.get(vertex).copied().unwrap_or_default(),
        primitive.colors.get(vertex).map_or(swatch, |color| color.truncate() * swatch),
        joints.map(|(&joint, weight)| landmark(joint.into()) * weight).sum(),
        (morphs.filter(|it| it.1 != Vec3::ZERO))
            .map(|(morph, offset)| (landmark(morph) + 0.5) * (offset / size).clamp_length_max(1.0))
            .sum(),
    ]
}

/// The indices with equal vertices welded, and what the simplifier may not do to each vertex.
fn seams(
    primitive: &Primitive,
    paint: &Paint,
    attributes: &[Attributes],
    is_border: impl Fn(Vec3) -> bool,
) -> (Vec<u32>, Vec<SimplifyVertex>) {
    let mut at_position: BTreeMap<[u32; 3], Vec<usize>> = BTreeMap::new();
    for (vertex, &point) in primitive.positions.iter().enumerate() {
        at_position.entry(key(point)).or_default().push(vertex);
    }
    let mut welded = vec![0; attributes.len()];
    let mut flags = vec![SimplifyVertex::None; attributes.len()];
    for vertices in at_position.values() {
        let first = vertices[0];
        let differs = |slot: usize, by: f32| {
            vertices
                .iter()
                .any(|&it| !attributes[it][slot].abs_diff_eq(attributes[first][slot], by))
        };
        let is_seam = match paint {
            Paint::Plain => differs(1, 1.0e-3),
            Paint::Palette(palette) => {
                let uvs = &primitive.uvs[0];
                differs(1, MAX_SHADE)
                    || vertices.iter().any(|&it| !palette.is_smooth(uvs[it], uvs[first]))
            }
            Paint::Textured => {
                let is_split = |uvs: &Vec<Vec2>| {
                    vertices.iter().any(|&it| !uvs[it].abs_diff_eq(uvs[first], 1.0e-4))
                };
                differs(1, 1.0e-3) || primitive.uvs.iter().any(is_split)
            }
        };
        let parts_when_moved = differs(2, 1.0e-3) || differs(3, 1.0e-3);
        let flag = if is_border(primitive.positions[first]) || parts_when_moved {
            // It would open a crack between materials, or glue lips that part when they move.
            SimplifyVertex::Lock
        } else if is_seam {
            // A triangle across the seam would run through other parts of the texture.
            SimplifyVertex::Protect
        } else {
            SimplifyVertex::None
        };
        let mut distinct = BTreeMap::new();
        for &vertex in vertices {
            let uvs = primitive
                .uvs
                .iter()
                .filter(|_| !matches!(paint, Paint::Plain))
                .map(|uvs| uvs[vertex].extend(0.0));
            let identity: Vec<_> = attributes[vertex].into_iter().chain(uvs).map(key).collect();
            welded[vertex] = *distinct.entry(identity).or_insert(vertex as u32);
            flags[vertex] = flag;
        }
    }
    (primitive.indices.iter().map(|&it| welded[it as usize]).collect(), flags)
}

fn key(point: Vec3) -> [u32; 3] {
    // Adding zero makes both zeros one key.
    (point + 0.0).to_array().map(f32::to_bits)
}

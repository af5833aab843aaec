//! Blend shapes as morph targets.
//!
//! A channel is a slider, and has one target: its last shape. Shapes that it passes on the way are
//! further targets, after those of all channels, and the slider's value is shared among them.

use std::collections::BTreeMap;

use glam::{Mat4, Vec3};

use super::convert::vec3;
use crate::scene::{MorphTarget, Primitive, Topology};

/// The targets of one mesh.
pub(super) struct Morphs<'a> {
    pub targets: Vec<Target<'a>>,
    channels: usize,
}

/// One shape of a channel.
pub(super) struct Target<'a> {
    pub channel: &'a ufbx::BlendChannel,
    /// `None` if the channel has no shape at all.
    key: Option<&'a ufbx::BlendKeyframe>,
}

impl<'a> Morphs<'a> {
    pub fn of(mesh: &'a ufbx::Mesh) -> Self {
        let channels = || mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels);
        let last = channels().map(|channel| Target { channel, key: channel.keyframes.last() });
        let earlier = channels().flat_map(|channel| {
            let keys = channel.keyframes.split_last().map_or(&[][..], |(_, earlier)| earlier);
            keys.iter().map(move |key| Target { channel, key: Some(key) })
        });
        Self { targets: last.chain(earlier).collect(), channels: channels().count() }
    }

    pub fn in_betweens(&self) -> usize {
        self.targets.len() - self.channels
    }

    pub fn names(&self) -> Vec<String> {
        let name = |(index, target): (usize, &Target)| {
            let name = &target.channel.element.name;
            match target.key {
                Some(key) if index >= self.channels => {
                    format!("{name}@{:.0}%", key.target_weight * 100.0)
                }
                _ => name.to_string(),
            }
        };
        self.targets.iter().enumerate().map(name).collect()
    }

    pub fn rest_weights(&self) -> Vec<f32> {
        let weights = self.targets.iter().map(|target| target.weight(target.channel.weight));
        weights.map(|weight| if weight.is_finite() { weight } else { 0.0 }).collect()
    }

    /// The targets of a primitive whose vertices came from these `vertices` of the file.
    pub fn build(&self, base: &Primitive, vertices: &[u32], placed: Mat4) -> Vec<MorphTarget> {
        if self.targets.is_empty() {
            return Vec::new();
        }
        let shading = (base.topology == Topology::Triangles).then(|| Shading::new(base, vertices));
        let build = |target: &Target| {
            let offset = |&vertex: &u32| {
                let Some(key) = target.key else { return Vec3::ZERO };
                let offset = ufbx::get_blend_shape_vertex_offset(&key.shape, vertex as usize);
                let offset = placed.transform_vector3(vec3(offset));
                if offset.is_finite() { offset } else { Vec3::ZERO }
            };
            let positions: Vec<Vec3> = vertices.iter().map(offset).collect();
            let normals = shading.as_ref().map(|it| it.change(&positions)).unwrap_or_default();
            MorphTarget { positions, normals }
        };
        self.targets.iter().map(build).collect()
    }
}

impl Target<'_> {
    /// The values of the slider at which one shape is whole, zero among them, in order.
    pub fn stops(&self) -> Vec<f64> {
        let keys = self.channel.keyframes.iter().map(|key| key.target_weight);
        let mut stops: Vec<f64> = keys.chain([0.0]).collect();
        stops.sort_by(f64::total_cmp);
        stops.dedup();
        stops
    }

    /// Its weight when the slider is at `value`. Past the outer stops, the outer shapes go on.
    pub fn weight(&self, value: f64) -> f32 {
        let stops = self.stops();
        let Some(key) = self.key.filter(|_| stops.len() > 1) else { return value as f32 };
        let next = stops.partition_point(|&stop| stop <= value).clamp(1, stops.len() - 1);
        let (from, to) = (stops[next - 1], stops[next]);
        let share = ((value - from) / (to - from)) as f32;
        match key.target_weight {
            stop if stop == to => share,
            stop if stop == from => 1.0 - share,
            _ => 0.0,
        }
    }
}

/// Works out how a shape turns normals. Most exporters write zeros for that, or nothing.
struct Shading<'a> {
    base: &'a Primitive,
    /// For each vertex, the first that has its place and its normal: a texture seam is no crease.
    twins: Vec<usize>,
    unmoved: Vec<Vec3>,
}

impl<'a> Shading<'a> {
    fn new(base: &'a Primitive, vertices: &[u32]) -> Self {
        let mut first = BTreeMap::new();
        let twins = (vertices.iter().zip(&base.normals).enumerate())
            .map(|(index, (vertex, normal))| {
                *first.entry((vertex, normal.to_array().map(f32::to_bits))).or_insert(index)
            })
            .collect();
        let mut this = Self { base, twins, unmoved: Vec::new() };
        this.unmoved = this.normals(&vec![Vec3::ZERO; vertices.len()]);
        this
    }

    fn change(&self, offsets: &[Vec3]) -> Vec<Vec3> {
        if offsets.iter().all(|&offset| offset == Vec3::ZERO) {
            return offsets.to_vec();
        }
        let moved = self.normals(offsets);
        self.twins.iter().map(|&twin| moved[twin] - self.unmoved[twin]).collect()
    }

    fn normals(&self, offsets: &[Vec3]) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; offsets.len()];
        for triangle in self.base.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| index as usize);
            let [a, b, c] = corners.map(|corner| self.base.positions[corner] + offsets[corner]);
            let area = (b - a).cross(c - a);
            corners.into_iter().for_each(|corner| sums[self.twins[corner]] += area);
        }
        sums.iter().zip(&self.base.normals).map(|(sum, &normal)| sum.normalize_or(normal)).collect()
    }
}

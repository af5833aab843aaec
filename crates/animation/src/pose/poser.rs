//! Follows a recipe. It owns every buffer on the way, so posing allocates nothing once it is warm.

use std::rc::Rc;

use trefoil_core::glam::{Mat4, Vec4};
use wide::f32x4;

use super::affine::Affine;
use super::goals::Bending;
use super::{Layer, Recipe, Sample, Skeleton, blend};

/// A first layer whose weights fall this little short of one has only lost it to rounding.
const ROUNDING: f32 = 1e-5;

/// Holds the last pose that it made.
#[derive(Debug, Default)]
pub struct Poser {
    skeleton: Option<Rc<Skeleton>>,
    local: Vec<f32x4>,
    /// The identity, and then `model_from_node` for each node.
    placed: Vec<Affine>,
    // Scratch space.
    sampled: Vec<f32x4>,
    mixed: Vec<f32x4>,
    uncovered: Vec<f32x4>,
    carriers: Vec<u8>,
}

impl Poser {
    /// Makes the pose that lies `alpha` of the way through the recipe's tick.
    pub fn pose(&mut self, recipe: &Recipe, alpha: f32) {
        self.skeleton.clone_from(&recipe.skeleton);
        let Some(skeleton) = recipe.skeleton.as_deref() else { return };
        self.sampled.resize(skeleton.rest.len(), f32x4::ZERO);
        let base = recipe.layers.first().map_or(&[][..], |layer| recipe.samples_of(layer));
        self.mix_base(skeleton, base, alpha);
        for layer in recipe.layers.iter().skip(1).filter(|layer| !layer.samples.is_empty()) {
            self.lay_over(skeleton, layer, recipe.samples_of(layer), alpha);
        }
        for &(morph, weight) in &recipe.morphs {
            skeleton.layout.morph(morph as usize).set(&mut self.local, Vec4::splat(weight));
        }
        self.place(skeleton);
        let parents = skeleton.parents.as_flattened();
        let mut bending =
            Bending { parents, placed: &mut self.placed, carriers: &mut self.carriers };
        recipe.goals.iter().for_each(|goal| bending.meet(goal));
    }

    /// Where a node of the rig is in the model's space.
    pub fn model_from_node(&self, node: u32) -> Mat4 {
        self.placed[node as usize + 1].into()
    }

    /// Writes the three rows of each joint's matrix, which takes a vertex to the model's space.
    #[inline]
    pub fn write_palette(&self, palette: &mut [[[f32; 4]; 3]]) {
        let joints = self.skeleton.as_deref().map_or(&[][..], |skeleton| &skeleton.joints);
        for (rows, (node, node_from_mesh)) in palette.iter_mut().zip(joints) {
            *rows = bytemuck::cast(self.placed[*node as usize].then(node_from_mesh).0);
        }
    }

    /// The weight of each morph of the rig.
    pub fn morph_weights(&self) -> &[f32] {
        self.skeleton.as_deref().map_or(&[], |skeleton| {
            let rows = skeleton.layout.split(&self.local).1;
            &bytemuck::cast_slice(rows)[..skeleton.rig().morphs.len()]
        })
    }

    /// A running mean, so the first clip is sampled straight into the pose and needs no pass of its own.
    fn mix_base(&mut self, skeleton: &Skeleton, samples: &[Sample], alpha: f32) {
        let Self { local, sampled, .. } = self;
        local.resize(sampled.len(), f32x4::ZERO);
        let mut covered = 0.0;
        for sample in samples {
            let weight = sample.weight_at(alpha);
            if weight > 0.0 {
                let is_first = covered == 0.0;
                covered += weight;
                sample.track.sample(sample.time_at(alpha), if is_first { local } else { sampled });
                if !is_first {
                    blend::approach(skeleton.layout, local, sampled, weight / covered);
                }
            }
        }
        if covered == 0.0 {
            local.copy_from_slice(&skeleton.rest);
        } else if 1.0 - covered > ROUNDING {
            blend::approach(skeleton.layout, local, &skeleton.rest, 1.0 - covered);
        }
    }

    fn lay_over(&mut self, skeleton: &Skeleton, layer: &Layer, samples: &[Sample], alpha: f32) {
        let (Self { local, sampled, mixed, uncovered, .. }, layout) = (self, skeleton.layout);
        mixed.clear();
        mixed.resize(local.len(), f32x4::ZERO);
        uncovered.clear();
        uncovered.resize(layout.groups(), f32x4::ONE);
        for sample in samples.iter().filter(|sample| sample.weight_at(alpha) > 0.0) {
            let weight = f32x4::splat(sample.weight_at(alpha));
            sample.track.sample(sample.time_at(alpha), sampled);
            blend::accumulate(layout, mixed, sampled, |group| {
                let mask = layer.mask.as_ref().map_or(f32x4::ONE, |mask| mask.0[group]);
                let weight = weight * mask * sample.track.driven[group];
                uncovered[group] -= weight;
                weight
            });
        }
        if layer.is_additive {
            blend::accumulate(layout, mixed, &skeleton.neutral, |group| uncovered[group]);
            blend::add(layout, local, mixed);
        } else {
            blend::normalize(layout, local);
            blend::accumulate(layout, mixed, local, |group| uncovered[group]);
            std::mem::swap(local, mixed);
        }
    }

    fn place(&mut self, skeleton: &Skeleton) {
        self.placed.resize(1 + 4 * skeleton.layout.quads, Affine::IDENTITY);
        let (placed, quads) = (&mut self.placed[..], skeleton.layout.split(&self.local).0);
        for (index, (quad, parents)) in quads.iter().zip(&skeleton.parents).enumerate() {
            let locals = Affine::of_quad(quad);
            for lane in 0..4 {
                placed[1 + 4 * index + lane] = placed[parents[lane] as usize].then(&locals[lane]);
            }
        }
    }
}

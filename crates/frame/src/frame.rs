//! One frame as flat buffers: all that a presenter ever sees. Every record is plain 32-bit words,
//! mirrored by `web/runtime/src/presenter/frame.ts`. Positions are in world space, and colours are
//! linear.

use bytemuck::{Pod, Zeroable};
use trefoil_core::glam::Vec3;

use crate::batches::Batches;
use crate::light::Lighting;
use crate::pages::Pages;
use crate::palettes::Palettes;
use crate::scenery::Scenery;
use crate::shadows::{MAX_CASCADES, Shadows};

/// Set in a cluster's `pose`, it makes the rest the first texel of a block of [`Frame::palettes`].
pub const IN_PALETTE: u32 = 1 << 30;
/// Set beside [`IN_PALETTE`] if the block has joints too.
pub const SKINNED: u32 = 1 << 29;

/// What to draw.
#[derive(Default)]
pub struct Frame {
    /// The camera, the sun and the sky.
    pub scenery: Scenery,
    /// Where the sun's shadow maps lie, and which must be drawn again.
    pub shadows: Shadows,
    /// The lamps that reach the view.
    pub lighting: Lighting,
    /// By entity slot, for the things at rest.
    pub poses: Pages<Pose>,
    /// By entity slot.
    pub looks: Pages<Look>,
    /// The poses of the moving and animated things that are seen.
    pub palettes: Palettes,
    /// What the camera draws.
    pub batches: Batches,
    /// The levels of detail that are fading in or out, to be blended before all else that is.
    pub overlays: Batches,
    /// What each of the sun's cascades draws.
    pub casters: [Batches; MAX_CASCADES],
}

impl Frame {
    /// Where one of its clusters is drawn.
    pub fn pose(&self, cluster: &Cluster) -> Option<Pose> {
        match cluster.pose & IN_PALETTE {
            0 => self.poses.rows().get(cluster.pose as usize).copied(),
            _ => self.palettes.pose(cluster.pose & !(IN_PALETTE | SKINNED)),
        }
    }
}

/// One instance of a draw: a fixed number of a mesh's triangles, in one pose.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Cluster {
    /// A row of [`Frame::poses`], unless it has [`IN_PALETTE`].
    pub pose: u32,
    /// In the presenter's table of triangles.
    pub first_triangle: u32,
}

/// Where a mesh is: scaled, then rotated, then moved.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Pose {
    /// In metres.
    pub position: Vec3,
    /// The entity's slot, and so its row of [`Frame::looks`]. A float, as the GPU reads it.
    pub slot: f32,
    /// A unit quaternion.
    pub rotation: [f32; 4],
    /// An odd number of negative factors mirrors the mesh.
    pub scale: Vec3,
    /// From 0 to 1. It is here, and not in the look, because shadows need it too.
    pub opacity: f32,
}

/// Factors on a mesh's own material.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Look {
    /// Added to the light that it gives off.
    pub emission: Vec3,
    /// On its roughness.
    pub roughness: f32,
    /// On its base colour.
    pub tint: Vec3,
    /// On its metalness.
    pub metalness: f32,
}

/// A camera that looks along its -Z.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct View {
    /// In metres.
    pub eye: Vec3,
    /// A unit quaternion.
    pub rotation: [f32; 4],
    /// Vertical. Zero for an orthographic camera.
    pub fov_degrees: f32,
    /// In metres.
    pub near: f32,
    /// In metres.
    pub far: f32,
    /// What an orthographic camera shows, in metres. Zero for a perspective one.
    pub height: f32,
    /// How far the eye has backed away, in a blend between the projections, from the place that
    /// fog and shadows are measured from.
    pub setback: f32,
    /// From 0 for a perspective camera to 1 for an orthographic one.
    pub flatness: f32,
}

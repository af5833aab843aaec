//! Where things are. A pose is always a position, a rotation and a scale: nothing ever shears.

use glam::{Quat, Vec3};

use crate::component;

component! {
    /// Where an entity is, relative to its parent or else to the world.
    pub struct Transform [persist, replicate] {
        /// The offset from the parent's origin.
        position: Vec3 = Vec3::ZERO => unit("m"),
        /// The rotation, as a quaternion. Its length does not matter.
        rotation: Quat = Quat::IDENTITY,
        /// The stretch along each of the entity's own axes. A negative one mirrors.
        scale: Vec3 = Vec3::ONE,
    }
}

impl Transform {
    /// A transform that only moves.
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    /// The same transform with a rotation of unit length, which all the methods below expect.
    #[inline]
    #[must_use]
    pub fn normalized(mut self) -> Self {
        let squared = self.rotation.length_squared();
        if (squared - 1.0).abs() > 1e-5 {
            self.rotation =
                if squared.is_normal() { self.rotation.normalize() } else { Quat::IDENTITY };
        }
        self
    }

    /// A point of this entity's space, in its parent's.
    #[inline]
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * (self.scale * local)
    }

    /// `world_from_parent.then(parent_from_child)` is `world_from_child`. Scales multiply axis by
    /// axis, so an unevenly scaled parent stretches a turned child along the child's own axes.
    #[inline]
    #[must_use]
    pub fn then(&self, child: &Self) -> Self {
        Self {
            position: self.point(child.position),
            rotation: self.rotation * self.mirror(child.rotation),
            scale: self.scale * child.scale,
        }
    }

    /// The child for which `self.then(child)` is `whole`. An axis scaled to nothing gives zero.
    #[must_use]
    pub fn child_for(&self, whole: &Self) -> Self {
        let shrink = self.scale.map(|scale| if scale == 0.0 { 0.0 } else { 1.0 / scale });
        let unturn = self.rotation.conjugate();
        Self {
            position: unturn * (whole.position - self.position) * shrink,
            rotation: self.mirror(unturn * whole.rotation),
            scale: whole.scale * shrink,
        }
    }

    /// A rotation as it looks through this transform's mirrors.
    #[inline]
    fn mirror(&self, rotation: Quat) -> Quat {
        let [x, y, z] = self.scale.to_array().map(|scale| if scale < 0.0 { -1.0 } else { 1.0 });
        Quat::from_xyzw(rotation.x * y * z, rotation.y * x * z, rotation.z * x * y, rotation.w)
    }
}

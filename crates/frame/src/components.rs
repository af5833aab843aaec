//! The components that say how a world looks. They are only data: no system reads them.

use std::sync::LazyLock;

use serde::Serialize;
use trefoil_core::prelude::*;

/// Registers the drawing components.
#[derive(Default)]
pub struct FramePlugin;

impl Plugin for FramePlugin {
    fn build(&self, app: &mut App) {
        app.register::<Shape>().register::<Appearance>();
        crate::light::declare(app);
        crate::rooms::declare(app);
        crate::post::declare(app);
        crate::meshes::check_geometries(app);
        crate::flats::declare(app);
    }
}

choice! {
    /// The built-in meshes. Those with an axis stand along Y.
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    pub enum ShapeKind {
        /// A cuboid.
        Box,
        /// A ball, or an ellipsoid.
        Sphere,
        /// A cylinder with round ends.
        Capsule,
        /// A cylinder with flat ends.
        Cylinder,
        /// A cone that points up.
        Cone,
        /// A ring that lies flat.
        Torus,
        /// A rectangle that faces up and is not seen from below.
        Plane,
    }
}

component! {
    /// Draws a simple solid, centred on the entity. A `Model` or a `Geometry` takes its place.
    pub struct Shape [persist, replicate] {
        /// Which solid.
        kind: Choice<ShapeKind> = ShapeKind::Box.into(),
        /// The full extent along each axis.
        size: Vec3 = Vec3::ONE => min(0.0).unit("m"),
        /// If above zero, it sets the width and depth, and a sphere's height, in place of `size`.
        radius: f32 = 0.0 => min(0.0).unit("m"),
        /// The colour of the surface.
        color: Color = Color(0xcccccc),
        /// From polished to matt.
        roughness: f32 = 0.7 => range(0.0, 1.0),
        /// From paint or stone to bare metal.
        metalness: f32 = 0.0 => range(0.0, 1.0),
        /// The colour that it glows with. The glow lights nothing else.
        emissive: Color = Color(0x000000),
        /// The strength of the glow.
        emissive_intensity: f32 = 1.0 => min(0.0),
    }
}

impl Shape {
    /// Its full extent along each axis, whether `size` or `radius` gives it.
    pub fn extent(&self) -> Vec3 {
        let diameter = 2.0 * self.radius;
        match self.kind.get() {
            _ if self.radius <= 0.0 => self.size,
            ShapeKind::Sphere => Vec3::splat(diameter),
            _ => Vec3::new(diameter, self.size.y, diameter),
        }
    }
}

component! {
    /// Changes how an entity and all its descendants are drawn. Down the hierarchy, tints and
    /// opacities multiply, and glows add up.
    pub struct Appearance [persist, replicate] {
        /// Multiplies its colours.
        tint: Color = Color(0xffffff),
        /// Light that is added to its own, as for a flash. The glow lights nothing else.
        emissive: Color = Color(0x000000),
        /// The strength of the glow.
        emissive_intensity: f32 = 1.0 => min(0.0),
        /// Below 1, it and its descendants are one see-through figure, with a shadow as faint.
        opacity: f32 = 1.0 => range(0.0, 1.0),
        /// False hides it, its lights and all its descendants.
        visible: Flag = Flag::ON,
        /// False takes away its shadow, and those of its descendants.
        cast_shadow: Flag = Flag::ON,
    }
}

/// Whether neither an entity nor any of its ancestors is hidden.
pub fn is_shown(world: &World, id: EntityId) -> bool {
    let shows = |id| world.get::<Appearance>(id).is_none_or(|looks| looks.visible.get());
    shows(id) && world.ancestors(id).all(shows)
}

/// An sRGB colour in linear light.
pub(crate) fn linear(color: Color) -> Vec3 {
    static LEVELS: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| match byte as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        })
    });
    let [_, red, green, blue] = color.0.to_be_bytes();
    Vec3::from([red, green, blue].map(|byte| LEVELS[usize::from(byte)]))
}

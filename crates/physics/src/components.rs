//! What levels and scripts say about physics. No Rapier type appears here.

use trefoil_core::prelude::*;

choice! {
    /// What moves a body.
    pub enum BodyType {
        /// Forces and contacts.
        Dynamic,
        /// Its `Transform`. It pushes dynamic bodies, and nothing pushes it.
        Kinematic,
        /// Nothing.
        Fixed,
    }
}

component! {
    /// Makes one solid thing of the colliders on this entity and its descendants.
    pub struct RigidBody [persist, replicate] {
        /// What moves it: forces (dynamic), its Transform (kinematic) or nothing (fixed).
        r#type: Choice<BodyType> = BodyType::Dynamic.into(),
        /// The velocity in world space. On a kinematic body it moves the Transform.
        linear_velocity: Vec3 = Vec3::ZERO => unit("m/s"),
        /// The spin about each world axis. On a kinematic body it turns the Transform.
        angular_velocity: Vec3 = Vec3::ZERO => unit("rad/s"),
        /// The whole mass, spread evenly through the colliders.
        mass: f32 = 1.0 => range(0.001, 1e9).unit("kg"),
        /// How quickly it loses speed.
        linear_damping: f32 = 0.0 => range(0.0, 1000.0).unit("1/s"),
        /// How quickly it loses spin.
        angular_damping: f32 = 0.05 => range(0.0, 1000.0).unit("1/s"),
        /// How much of the world's gravity it feels.
        gravity_scale: f32 = 1.0 => range(-1000.0, 1000.0),
        /// Keeps it from passing through moving bodies at speed. Fixed ones always stop it.
        ccd: Flag = Flag::OFF,
        /// 1 for each world axis that it cannot be pushed along.
        lock_translation: Vec3 = Vec3::ZERO,
        /// 1 for each world axis that it cannot be turned about.
        lock_rotation: Vec3 = Vec3::ZERO,
    }
}

choice! {
    /// The form of a collider.
    pub enum ColliderShape {
        /// A box of `size`.
        Box,
        /// A sphere of `radius`.
        Sphere,
        /// A capsule along Y, of `radius` and `height`.
        Capsule,
        /// A cylinder along Y, of `radius` and `height`.
        Cylinder,
        /// The convex hull of the entity's geometry or model.
        Hull,
        /// The triangles of the entity's geometry or model, solid from both sides and hollow within.
        Mesh,
        /// The convex parts that the entity's model was imported with: solid, and able to be concave.
        Parts,
    }
}

component! {
    /// A shape that things collide with, scaled by the Transform. It belongs to the RigidBody on
    /// its entity or the nearest ancestor; with none it is fixed.
    pub struct Collider [persist, replicate] {
        /// The form. A hull, a mesh or parts are made from the entity's Geometry, or else its Model.
        shape: Choice<ColliderShape> = ColliderShape::Box.into(),
        /// The full extent of a box.
        size: Vec3 = Vec3::ONE => min(0.0).unit("m"),
        /// The radius of a sphere, capsule or cylinder.
        radius: f32 = 0.5 => min(0.0).unit("m"),
        /// The whole height of a capsule or cylinder.
        height: f32 = 1.0 => min(0.0).unit("m"),
        /// Where the shape's origin is, in the entity's space.
        offset: Vec3 = Vec3::ZERO => unit("m"),
        /// The coefficient of friction. A contact uses the mean of its two.
        friction: f32 = 0.6 => range(0.0, 100.0),
        /// The share of speed kept in a bounce. A contact uses the greater of its two.
        restitution: f32 = 0.0 => range(0.0, 1.0),
        /// Makes it report what enters it, and stop nothing.
        trigger: Flag = Flag::OFF,
        /// The layers that it is on, one bit each.
        layers: i32 = 1,
        /// The layers that it meets, one bit each; -1 is all. Both sides must agree.
        collides_with: i32 = -1,
    }
}

choice! {
    /// The freedom that a joint leaves.
    pub enum JointType {
        /// Turning about the axis.
        Hinge,
        /// Moving along the axis.
        Slider,
        /// None.
        Fixed,
        /// All, with a pull toward a length.
        Spring,
    }
}

component! {
    /// Ties the RigidBody on this entity or its nearest ancestor to another body or to the world,
    /// as they stand when the joint appears.
    pub struct Joint [persist, replicate] {
        /// The freedom that is left.
        r#type: Choice<JointType> = JointType::Hinge.into(),
        /// The other body; with none, the world. The joint lets go when that entity is destroyed.
        connected: EntityId = EntityId::NONE,
        /// Where the joint is, in this entity's space.
        anchor: Vec3 = Vec3::ZERO => unit("m"),
        /// What a hinge turns about or a slider moves along, in this entity's space.
        axis: Vec3 = Vec3::Y,
        /// Keeps a hinge or slider between min and max.
        limited: Flag = Flag::OFF,
        /// The lower limit, from the starting pose: degrees for a hinge, metres for a slider.
        min: f32 = 0.0 => range(-1e5, 1e5),
        /// The upper limit, from the starting pose: degrees for a hinge, metres for a slider.
        max: f32 = 0.0 => range(-1e5, 1e5),
        /// The speed that the motor seeks: degrees or metres a second.
        motor_speed: f32 = 0.0 => range(-1e5, 1e5),
        /// The motor's greatest torque (N·m) or force (N). At 0 there is no motor.
        motor_force: f32 = 0.0 => range(0.0, 1e12),
        /// A spring's other end, in the space of the connected entity or of the world.
        connected_anchor: Vec3 = Vec3::ZERO => unit("m"),
        /// The length at which a spring does not pull.
        rest_length: f32 = 1.0 => range(0.0, 1e5).unit("m"),
        /// A spring's pull for each metre of stretch.
        stiffness: f32 = 100.0 => range(0.0, 1e12).unit("N/m"),
        /// A spring's resistance to the speed of stretching.
        damping: f32 = 5.0 => range(0.0, 1e12).unit("N·s/m"),
        /// Lets the two bodies collide with each other.
        collide_connected: Flag = Flag::OFF,
    }
}

resource! {
    /// What pulls on dynamic bodies. A character falls by its own jump settings instead.
    pub struct Gravity [persist, replicate] {
        /// The acceleration.
        acceleration: Vec3 = Vec3::new(0.0, -9.81, 0.0) => unit("m/s²"),
    }
}

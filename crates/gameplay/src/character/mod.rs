//! The walking character: its data, and the system that runs its pure [`step`] against physics.

mod step;
mod walk;

use trefoil_core::prelude::*;
use trefoil_physics::{
    BodyType, Collider, ColliderShape, Filter, Hit, MAX_DISTANCE, Physics, RigidBody,
    UprightCapsule,
};

pub use step::{Outcome, Push, Surroundings, step};

component! {
    /// Makes an entity an upright capsule that walks and jumps. Its position is at its feet, it
    /// faces its −Z, and it needs no Collider. Writing its Transform teleports it.
    pub struct CharacterController [persist, replicate] {
        /// The level speed at full input.
        max_speed: f32 = 5.5 => range(0.0, 400.0).unit("m/s"),
        /// How quickly it gains and loses speed on the ground.
        acceleration: f32 = 50.0 => min(0.0).unit("m/s²"),
        /// The share of that acceleration that it has in the air.
        air_control: f32 = 0.5 => range(0.0, 1.0),
        /// How high its feet rise in a jump. At 0 it cannot jump.
        jump_height: f32 = 1.2 => range(0.0, 1000.0).unit("m"),
        /// How long a jump rises. With the height, this decides its gravity.
        time_to_apex: f32 = 0.38 => range(0.05, 60.0).unit("s"),
        /// The highest step that it walks up or stays on the ground down.
        step_height: f32 = 0.35 => range(0.0, 100.0).unit("m"),
        /// The steepest slope that it can stand on.
        max_slope_degrees: f32 = 45.0 => range(0.0, 90.0).unit("°"),
        /// How long after running off an edge it can still jump.
        coyote_time: f32 = 0.12 => min(0.0).unit("s"),
        /// How long a jump that was asked for in the air waits for the ground.
        jump_buffer: f32 = 0.12 => min(0.0).unit("s"),
        /// The radius of the capsule. The Transform's scale does not change it.
        radius: f32 = 0.35 => range(0.01, 100.0).unit("m"),
        /// The whole height of the capsule.
        height: f32 = 1.8 => range(0.02, 1000.0).unit("m"),
        /// The greatest force with which it pushes a dynamic body.
        push_force: f32 = 600.0 => min(0.0).unit("N"),
        /// How fast it turns to face where it is going. At 0 it never turns.
        turn_speed_degrees: f32 = 720.0 => min(0.0).unit("°/s"),
        /// The layers that it is on, one bit each.
        layers: i32 = 1,
        /// The layers that it meets, one bit each; -1 is all.
        collides_with: i32 = -1,
        /// Where it wants to go, up to length 1: [0, 1] is −Z and [1, 0] is +X. The value holds.
        r#move: Vec2 = Vec2::ZERO,
        /// Asks for one jump. The next step clears it.
        jump: Flag = Flag::OFF,
        /// Its velocity relative to the ground. Writing it knocks or launches the character.
        velocity: Vec3 = Vec3::ZERO => unit("m/s"),
        /// The gravity of the jump or fall that is under way, fixed when it began; 0 on the ground.
        /// Write it to glide or dive.
        flight_gravity: f32 = 0.0 => min(0.0).unit("m/s²"),
        /// Whether it stands on something.
        grounded: Flag = Flag::OFF => read_only(),
        /// The entity of the collider that it stands on.
        ground: EntityId = EntityId::NONE => read_only(),
        /// The velocity of the ground under it; in the air, what it kept of that.
        ground_velocity: Vec3 = Vec3::ZERO => unit("m/s").read_only(),
        /// Where that collider was after the last step.
        ground_position: Vec3 = Vec3::ZERO => unit("m").read_only().world_point(),
        /// How that collider was turned after the last step.
        ground_rotation: Quat = Quat::IDENTITY => read_only(),
        /// Where the last step left the feet, which shows a teleport.
        last_position: Vec3 = Vec3::ZERO => unit("m").read_only().world_point(),
        /// What is left of the coyote time.
        coyote_left: f32 = 0.0 => unit("s").read_only(),
        /// What is left of the wait of a buffered jump.
        buffer_left: f32 = 0.0 => unit("s").read_only(),
    }
}

event! {
    /// A character jumped.
    pub struct Jumped {
        /// The character.
        entity: EntityId = EntityId::NONE,
    }
}

event! {
    /// A falling character reached the ground.
    pub struct Landed {
        /// The character.
        entity: EntityId = EntityId::NONE,
        /// How fast it was falling.
        speed: f32 = 0.0 => unit("m/s"),
    }
}

impl CharacterController {
    /// The same settings and intent, moving and standing as `other` does.
    #[must_use]
    pub fn with_motion_of(self, other: &Self) -> Self {
        Self {
            velocity: other.velocity,
            flight_gravity: other.flight_gravity,
            grounded: other.grounded,
            ground: other.ground,
            ground_velocity: other.ground_velocity,
            ground_position: other.ground_position,
            ground_rotation: other.ground_rotation,
            last_position: other.last_position,
            coyote_left: other.coyote_left,
            buffer_left: other.buffer_left,
            ..self
        }
    }

    fn capsule(&self, feet: Vec3) -> UprightCapsule {
        UprightCapsule::standing(feet, self.radius.clamp(0.01, 100.0), self.height.min(1000.0))
    }

    fn collider(&self) -> Collider {
        let capsule = self.capsule(Vec3::ZERO);
        Collider {
            shape: ColliderShape::Capsule.into(),
            radius: capsule.radius,
            height: capsule.center.y * 2.0,
            offset: capsule.center,
            friction: 0.0,
            layers: self.layers,
            collides_with: self.collides_with,
            ..Collider::default()
        }
    }
}

/// The physics scene as one character meets it.
struct Scene<'a> {
    world: &'a World,
    physics: &'a Physics,
    character: CharacterController,
    filter: Filter,
    seconds: f32,
}

impl<'a> Scene<'a> {
    fn new(world: &'a World, id: EntityId, character: CharacterController) -> Self {
        let filter = Filter {
            layers: character.collides_with,
            own_layers: Some(character.layers),
            ignore: id,
            ..Filter::default()
        };
        let seconds = TICK_SECONDS * world.scale_of(id) as f32;
        Self { world, physics: world.state(), character, filter, seconds }
    }
}

impl Surroundings for Scene<'_> {
    fn seconds(&self) -> f32 {
        self.seconds
    }

    fn sweep(&self, feet: Vec3, motion: Vec3) -> Option<Hit> {
        self.physics.sweep_capsule(self.character.capsule(feet), motion, self.filter)
    }

    fn overlap(&self, feet: Vec3) -> Option<Hit> {
        self.physics.deepest_overlap(self.character.capsule(feet), self.filter)
    }

    fn ground_below(&self, origin: Vec3, reach: f32) -> Option<Hit> {
        self.physics.raycast(origin, Vec3::NEG_Y, reach, self.filter)
    }

    fn collider_pose(&self, entity: EntityId) -> Option<Transform> {
        self.physics.collider_pose(entity)
    }

    fn loose_body(&self, entity: EntityId) -> Option<(f32, Vec3)> {
        let body = self.world.get::<RigidBody>(entity)?;
        let is_loose = body.r#type.get() == BodyType::Dynamic
            && !self.world.has::<CharacterController>(entity)
            && self.world.scale_of(entity) > 0.0;
        is_loose.then_some((body.mass, body.linear_velocity))
    }
}

/// Steps every character. Each sees the others where the physics step found them.
pub(crate) fn move_all(world: &mut World) {
    for entity in world.walk::<CharacterController>() {
        let Some(&before) = world.get::<CharacterController>(entity) else { continue };
        let start = world.pose(entity);
        // Physics reports a character that is this far out.
        if !start.position.abs().cmple(Vec3::splat(MAX_DISTANCE)).all() {
            continue;
        }
        let (mut character, mut pose) = (before, start);
        let outcome = step(&mut character, &mut pose, &Scene::new(world, entity, before));
        world.insert(entity, character);
        if pose != start {
            world.set_pose(entity, pose);
        }
        if outcome.jumped {
            world.emit(Jumped { entity });
        }
        if let Some(speed) = outcome.landing_speed {
            world.emit(Landed { entity, speed });
        }
        push_bodies(world, &outcome.pushes);
    }
    tell_physics(world);
}

/// Takes a character along a level `motion` besides its own, as root motion does: it slides along
/// walls, follows the ground and pushes loose bodies.
pub fn displace_character(world: &mut World, id: EntityId, motion: Vec3) {
    let Some(&before) = world.get::<CharacterController>(id) else { return };
    let (mut character, mut pose) = (before, world.pose(id));
    if pose.position.abs().cmple(Vec3::splat(MAX_DISTANCE)).all() {
        let around = Scene::new(world, id, before);
        let pushes = step::displace(&mut character, &mut pose.position, motion, &around);
        world.insert(id, character);
        world.set_pose(id, pose);
        push_bodies(world, &pushes);
    }
}

fn push_bodies(world: &mut World, pushes: &[Push]) {
    for push in pushes {
        if let Some(body) = world.get_mut::<RigidBody>(push.body) {
            let is_free = body.lock_translation.cmpeq(Vec3::ZERO);
            body.linear_velocity += Vec3::select(is_free, push.velocity_change, Vec3::ZERO);
        }
    }
}

/// Makes a level's characters part of the very first physics step.
pub(crate) fn introduce(world: &mut World) {
    if world.tick() == 0 {
        tell_physics(world);
    }
}

fn tell_physics(world: &mut World) {
    world.with_state(|world, physics: &mut Physics| {
        let characters = world.each::<CharacterController>();
        physics.set_characters(characters.map(|(id, character)| (id, character.collider())));
    });
}

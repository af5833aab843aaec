//! One tick of a character, as a pure function of its state, its intent and collision queries.
//! It touches no world, so a client can run it again to predict.

use arrayvec::ArrayVec;
use trefoil_core::prelude::*;
use trefoil_physics::Hit;

use super::CharacterController;
use super::walk::{Fall, MAX_WALLS, Walker, level};

/// The fastest that a character falls (m/s).
const TERMINAL_SPEED: f32 = 55.0;
/// The fastest that it moves along any axis, whatever a script writes (m/s).
const MAX_SPEED: f32 = 400.0;
/// The most of a platform's speed that it keeps on leaving it (m/s).
const MAX_INHERITED_SPEED: f32 = 50.0;
/// The gravity of a character that has no jump to derive one from (m/s²).
const DEFAULT_GRAVITY: f32 = 16.0;
/// A shorter tick than this counts as frozen: dividing by it would overflow (s).
const LEAST_SECONDS: f32 = 1.0e-6;

/// All that a character can know of the world. The capsule is the character's own, and is placed
/// by its feet.
pub trait Surroundings {
    /// How much time passes for the character in this tick.
    fn seconds(&self) -> f32 {
        TICK_SECONDS
    }
    /// The first surface that stops the capsule on its way along `motion`.
    fn sweep(&self, feet: Vec3, motion: Vec3) -> Option<Hit>;
    /// The surface that the capsule has entered farthest, with that depth as the distance.
    fn overlap(&self, feet: Vec3) -> Option<Hit>;
    /// The first surface straight down from `origin`, within `reach`.
    fn ground_below(&self, origin: Vec3, reach: f32) -> Option<Hit>;
    /// Where an entity's collider is now.
    fn collider_pose(&self, entity: EntityId) -> Option<Transform>;
    /// The mass and velocity of a body that can be pushed.
    fn loose_body(&self, entity: EntityId) -> Option<(f32, Vec3)>;
}

/// What a step did that concerns others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// Whether the character jumped.
    pub jumped: bool,
    /// How fast it was falling, if it landed (m/s).
    pub landing_speed: Option<f32>,
    /// The bodies that it pushed.
    pub pushes: Pushes,
}

/// One for each wall at most.
type Pushes = ArrayVec<Push, MAX_WALLS>;

/// A push on a dynamic body, through its centre of mass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    /// The entity with the `RigidBody`.
    pub body: EntityId,
    /// What to add to its velocity (m/s).
    pub velocity_change: Vec3,
}

/// Advances a character, whose `pose` is in world space, by one tick.
pub fn step(
    character: &mut CharacterController,
    pose: &mut Transform,
    around: &impl Surroundings,
) -> Outcome {
    let mut outcome = Outcome::default();
    let seconds = around.seconds();
    if seconds < LEAST_SECONDS {
        character.stand_still(around);
        return outcome;
    }
    let mut walker = Walker::new(character, pose.position, around);
    if pose.position.distance_squared(character.last_position) > 1.0e-4 {
        character.forget_ground();
    }
    if let Some((shift, yaw)) = character.carriage(pose.position, around) {
        walker.slide(shift);
        turn(pose, yaw);
    }
    walker.escape_overlaps();

    let intent =
        character.r#move.clamp(Vec2::splat(-1.0e6), Vec2::splat(1.0e6)).clamp_length_max(1.0);
    let wish = Vec3::new(intent.x, 0.0, -intent.y) * character.max_speed.clamp(0.0, MAX_SPEED);
    character.accelerate(wish, seconds);
    outcome.jumped = character.try_jump(seconds);

    let was_grounded = character.grounded.get();
    let ground = if was_grounded && character.velocity.y <= 0.0 {
        character.velocity.y = 0.0;
        walker.walk(character.velocity * seconds)
    } else {
        let fall_speed = -character.velocity.y;
        let ground = character.fly(&mut walker, seconds);
        outcome.landing_speed = (ground.is_some() && fall_speed > 0.0).then_some(fall_speed);
        ground
    };
    for wall in &walker.walls {
        character.meet_wall(wall, wish, around, &mut outcome.pushes);
    }
    character.stand_on(ground, around);

    pose.position = walker.feet;
    character.last_position = walker.feet;
    if let Some(heading) = wish.try_normalize() {
        let most = character.turn_speed_degrees.max(0.0).to_radians() * seconds;
        turn(pose, yaw_between(pose.rotation * Vec3::NEG_Z, heading).clamp(-most, most));
    }
    outcome
}

/// Moves a character's `feet` between two steps, and gives the pushes that it makes on the way.
pub(super) fn displace(
    character: &mut CharacterController,
    feet: &mut Vec3,
    motion: Vec3,
    around: &impl Surroundings,
) -> Pushes {
    let (seconds, mut pushes) = (around.seconds(), Pushes::new());
    if seconds < LEAST_SECONDS || !motion.is_finite() {
        return pushes;
    }
    let motion = level(motion).clamp_length_max(MAX_SPEED * seconds);
    let mut walker = Walker::new(character, *feet, around);
    if character.grounded.get() {
        character.stand_on(walker.walk(motion), around);
    } else {
        walker.cross(motion, false);
    }
    for wall in &walker.walls {
        character.meet_wall(wall, motion / seconds, around, &mut pushes);
    }
    // By the difference, so that the next step still sees a teleport that came before this.
    character.last_position += walker.feet - *feet;
    *feet = walker.feet;
    pushes
}

impl CharacterController {
    /// The gravity (m/s²) and take-off speed (m/s) that reach `jump_height` in `time_to_apex`.
    fn ballistics(&self) -> (f32, f32) {
        if self.jump_height <= 0.0 {
            return (DEFAULT_GRAVITY, 0.0);
        }
        let time = self.time_to_apex.clamp(0.05, 60.0);
        let speed = 2.0 * self.jump_height.min(1000.0) / time;
        (speed / time, speed)
    }

    /// After a teleport it may be anywhere, so nothing carries it and the step looks for ground.
    fn forget_ground(&mut self) {
        self.ground = EntityId::NONE;
        self.ground_velocity = Vec3::ZERO;
    }

    /// While its time stands still, nothing carries it, then or afterwards.
    fn stand_still(&mut self, around: &impl Surroundings) {
        if let Some(pose) = self.ground.some().and_then(|ground| around.collider_pose(ground)) {
            (self.ground_position, self.ground_rotation) = (pose.position, pose.rotation);
        }
    }

    /// How far the ground has moved and turned the point underfoot since the last step.
    fn carriage(&mut self, feet: Vec3, around: &impl Surroundings) -> Option<(Vec3, f32)> {
        let now = around.collider_pose(self.ground.some()?)?;
        self.ground_velocity = Vec3::ZERO;
        let mut shift = now.position - self.ground_position;
        let mut yaw = 0.0;
        if now.rotation != self.ground_rotation {
            let turn = now.rotation * self.ground_rotation.conjugate();
            let arm = feet - self.ground_position;
            shift += turn * arm - arm;
            yaw = yaw_between(Vec3::NEG_Z, turn * Vec3::NEG_Z);
        }
        // Ground that outruns anything that can move has teleported, and leaves its rider behind.
        ((shift / TICK_SECONDS).length() <= MAX_SPEED).then(|| {
            let velocity = shift / around.seconds();
            self.ground_velocity = velocity.clamp_length_max(MAX_INHERITED_SPEED);
            (shift, yaw)
        })
    }

    fn accelerate(&mut self, wish: Vec3, seconds: f32) {
        let velocity = self.velocity.clamp(Vec3::splat(-MAX_SPEED), Vec3::splat(MAX_SPEED));
        let grip = if self.grounded.get() { 1.0 } else { self.air_control.clamp(0.0, 1.0) };
        let most = self.acceleration.max(0.0) * grip * seconds;
        let change = wish - level(velocity);
        let reached = if change.length() <= most {
            wish
        } else {
            level(velocity) + change.clamp_length_max(most)
        };
        self.velocity = reached.with_y(velocity.y);
    }

    fn try_jump(&mut self, seconds: f32) -> bool {
        let asked = std::mem::take(&mut self.jump).get();
        if asked {
            self.buffer_left = self.jump_buffer;
        }
        let (gravity, take_off) = self.ballistics();
        let can = take_off > 0.0 && (self.grounded.get() || self.coyote_left > 0.0);
        if can && (asked || self.buffer_left > 0.0) {
            (self.velocity.y, self.flight_gravity) = (take_off, gravity);
            (self.buffer_left, self.coyote_left) = (0.0, 0.0);
            return true;
        }
        self.buffer_left = (self.buffer_left - seconds).max(0.0);
        self.coyote_left = (self.coyote_left - seconds).max(0.0);
        false
    }

    /// A tick in the air. Returns the ground, if it lands.
    fn fly(&mut self, walker: &mut Walker<impl Surroundings>, seconds: f32) -> Option<Hit> {
        // On the tick of take-off the ground has already carried it.
        let drift = if self.grounded.get() {
            self.coyote_left = 0.0;
            self.velocity.y += self.ground_velocity.y.max(0.0);
            Vec3::ZERO
        } else {
            self.ground_velocity
        };
        walker.cross(level(self.velocity + drift) * seconds, false);

        // A flight keeps the gravity that it began with, so new settings wait for the next.
        let (gravity, take_off) = self.ballistics();
        if self.flight_gravity <= 0.0 {
            self.flight_gravity = gravity;
        }
        // The mean of the speeds before and after puts every tick exactly on the parabola.
        let before = self.velocity.y;
        let after = before - self.flight_gravity * seconds;
        self.velocity.y = after.max(-TERMINAL_SPEED.max(take_off));
        match walker.fall((before + self.velocity.y) / 2.0 * seconds) {
            Fall::Free => {}
            Fall::Bumped => self.velocity.y = 0.0,
            Fall::Wedged => {
                // A jump is the only way out of a crevice.
                self.velocity.y = 0.0;
                self.coyote_left = self.coyote_time.max(TICK_SECONDS);
            }
            Fall::Landed(ground) => {
                self.velocity.y = 0.0;
                return Some(ground);
            }
        }
        None
    }

    /// Pushes a loose body toward the speed that the character wants, and slows to its speed.
    fn meet_wall(
        &mut self,
        wall: &Hit,
        wish: Vec3,
        around: &impl Surroundings,
        pushes: &mut Pushes,
    ) {
        let inward = -wall.normal;
        let mut gives_way = 0.0;
        if let Some((mass, velocity)) = around.loose_body(wall.body) {
            gives_way = velocity.dot(inward);
            let most = self.push_force * around.seconds() / mass.max(0.001);
            let gain = (wish.dot(inward) - gives_way).min(most);
            if gain > 0.0 && pushes.iter().all(|push| push.body != wall.body) {
                pushes.push(Push { body: wall.body, velocity_change: inward * gain });
                gives_way += gain;
            }
        }
        self.velocity -= inward * (self.velocity.dot(inward) - gives_way.max(0.0)).max(0.0);
    }

    fn stand_on(&mut self, ground: Option<Hit>, around: &impl Surroundings) {
        self.grounded = ground.is_some().into();
        if ground.is_some() {
            self.flight_gravity = 0.0;
        }
        self.ground = ground.map_or(EntityId::NONE, |hit| hit.entity);
        if let Some(pose) = ground.and_then(|hit| around.collider_pose(hit.entity)) {
            (self.ground_position, self.ground_rotation) = (pose.position, pose.rotation);
            self.coyote_left = self.coyote_time;
        }
    }
}

/// The angle about Y from one direction to another, anticlockwise from above (radians).
fn yaw_between(from: Vec3, to: Vec3) -> f32 {
    // Adding zero makes both zeros alike, which decide the way round in a half turn.
    libm::atan2f(from.cross(to).y + 0.0, level(from).dot(to))
}

fn turn(pose: &mut Transform, yaw: f32) {
    if yaw.abs() > 1.0e-5 {
        pose.rotation = (Quat::from_rotation_y(yaw) * pose.rotation).normalize();
    }
}

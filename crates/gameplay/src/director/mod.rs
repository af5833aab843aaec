//! Decides what is seen: which camera, how far a blend to it has come, and how it shakes. It ends
//! each tick by writing the [`CameraShot`], which frames only interpolate. It counts whole ticks,
//! whatever slows the rest of the world, and never writes a camera's own `Transform`.

mod calls;
mod shake;

use serde::{Deserialize, Serialize};
use trefoil_core::Preferences;
use trefoil_core::prelude::*;
use trefoil_core::{Camera, CameraShot, Record, whole_ticks};

use shake::Shake;

pub(crate) fn declare(app: &mut App) {
    app.register::<CameraShot>().state(Director::default());
    app.system(Stage::Late, "camera.direct", direct);
    calls::declare(app);
}

record! {
    /// A change of camera.
    struct CameraChange {
        /// The camera to show. With none, priorities decide again.
        camera: EntityId = EntityId::NONE,
        /// How long the blend takes. Zero is a cut.
        seconds: f32 = 1.0 => range(0.0, 3600.0).unit("s"),
        /// How it gathers and loses speed.
        ease: Choice<Ease> = Ease::InOutSine.into(),
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Director {
    /// What a script last asked for.
    #[serde(with = "words")]
    choice: CameraChange,
    /// Whether it asked in this tick.
    is_choice_new: bool,
    /// The last tick's shot, before any shake.
    #[serde(with = "words")]
    steady: CameraShot,
    blend: Option<Blend>,
    shakes: Vec<Shake>,
}

#[derive(Serialize, Deserialize)]
struct Blend {
    /// It follows its camera, if it has one.
    #[serde(with = "words")]
    from: CameraShot,
    #[serde(with = "words")]
    change: CameraChange,
    age: u32,
}

fn direct(world: &mut World) {
    world.with_state(|world, director: &mut Director| {
        let shot = director.advance(world);
        world.insert(EntityId::RESOURCES, shot);
    });
}

fn ticks(seconds: f32) -> u32 {
    whole_ticks(seconds.into())
}

impl Director {
    /// The camera that is shown, or will be once this tick ends.
    fn wanted(&self, world: &World) -> Option<EntityId> {
        let chosen = Some(self.choice.camera).filter(|&id| world.has::<Camera>(id));
        chosen.or_else(|| Camera::foremost(world))
    }

    fn advance(&mut self, world: &World) -> CameraShot {
        let Some(target) = self.wanted(world).and_then(|id| CameraShot::through(world, id)) else {
            *self = Self::default();
            return self.steady;
        };
        let asked = std::mem::take(&mut self.is_choice_new).then_some(self.choice);
        let is_new_camera = target.camera != self.steady.camera;
        // Asking again for the camera that is being blended to lets the blend go on.
        if is_new_camera || asked.is_some_and(|change| change.seconds == 0.0) {
            let camera = world.get::<Camera>(target.camera).copied().unwrap_or_default();
            let (seconds, ease) = (camera.blend_seconds, camera.blend_ease);
            self.begin(asked.unwrap_or(CameraChange { seconds, ease, ..self.choice }));
        }
        self.steady = self.blend.as_mut().map_or(target, |blend| blend.advance(world, &target));
        self.blend.take_if(|blend| blend.age >= ticks(blend.change.seconds));
        let shaken = shake::advance(&mut self.shakes, self.steady);
        if world.resource::<Preferences>().reduced_motion.get() { self.steady } else { shaken }
    }

    fn begin(&mut self, change: CameraChange) {
        // An interrupted blend has no camera to follow: the next starts from where it stood.
        let camera = if self.blend.is_some() { EntityId::NONE } else { self.steady.camera };
        let blend = Blend { from: CameraShot { camera, ..self.steady }, change, age: 0 };
        let was_anything_seen = self.steady.camera != EntityId::NONE;
        self.blend = (was_anything_seen && ticks(change.seconds) > 0).then_some(blend);
    }
}

impl Blend {
    fn advance(&mut self, world: &World, target: &CameraShot) -> CameraShot {
        self.from = CameraShot::through(world, self.from.camera).unwrap_or(self.from);
        self.age = self.age.saturating_add(1);
        let time = (self.age as f32 / ticks(self.change.seconds) as f32).min(1.0);
        // Past either end there is no lens to overshoot with.
        let share = self.change.ease.get().at(time).clamp(0.0, 1.0);
        CameraShot { blended: Flag::ON, ..self.from.toward(target, share) }
    }
}

impl State for Director {
    fn name(&self) -> &'static str {
        "camera blends and shakes"
    }

    /// The shots are left out: they reach the hash through the `CameraShot`.
    fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add(self.choice.camera.0);
        if let Some(Blend { from, change, age }) = &self.blend {
            digest.add(from.camera.0).add(*age).float(change.seconds).add(change.ease.get() as u32);
        }
        for shake in &self.shakes {
            shake.digest(&mut digest);
        }
        digest.finish()
    }

    fn save(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("plain data can be written")
    }

    fn restore(&mut self, bytes: &[u8], _: &World) -> Result<(), Diagnostic> {
        *self = postcard::from_bytes(bytes).map_err(|_| {
            let cause = "The cameras' part of the snapshot is damaged.";
            Diagnostic::error("T0521", cause, "Take the snapshot again.")
        })?;
        Ok(())
    }

    fn shift_origin(&mut self, offset: Vec3, _: &mut World) {
        self.steady.position -= offset;
        if let Some(blend) = &mut self.blend {
            blend.from.position -= offset;
        }
    }

    /// A level opens with a cut, as a game does. A chosen camera that was kept stays chosen.
    fn level_ended(&mut self, _: &mut World) {
        *self = Self { choice: self.choice, ..Self::default() };
    }
}

/// Saves a record as its words.
mod words {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use trefoil_core::bytemuck::{cast_slice, try_pod_read_unaligned};

    use super::Record;

    pub fn serialize<R: Record, S: Serializer>(record: &R, to: S) -> Result<S::Ok, S::Error> {
        record.words().serialize(to)
    }

    pub fn deserialize<'a, R: Record, D: Deserializer<'a>>(from: D) -> Result<R, D::Error> {
        try_pod_read_unaligned(cast_slice(&Vec::<u32>::deserialize(from)?)).map_err(Error::custom)
    }
}

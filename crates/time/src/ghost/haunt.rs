//! Plays tracks back on the entities that have a `Ghost`, and makes those entities ghostly.

use trefoil_core::prelude::*;
use trefoil_core::{TICK_RATE, TICK_TOLERANCE};
use trefoil_frame::Appearance;
use trefoil_gameplay::CharacterController;
use trefoil_physics::{Collider, Joint, RigidBody};

use super::Tracks;
use crate::kept::origin;

component! {
    /// Moves an entity along a recorded track. It is drawn see-through with its descendants, which
    /// cast no shadow and lose their colliders, bodies, joints and character controllers.
    pub struct Ghost [persist, replicate] {
        /// The name of the track. While there is no such track, the ghost is hidden.
        track: Text = Text::EMPTY,
        /// From unseen to solid.
        opacity: f32 = 0.4 => range(0.0, 1.0),
        /// Multiplies its colours.
        tint: Color = Color(0xffffff),
        /// Makes it start again at the end of the track, where otherwise it stays.
        r#loop: Flag = Flag::OFF,
        /// The seconds of the track that it plays in one of its own.
        speed: f32 = 1.0 => range(0.0, 100.0),
        /// Where on the track it is next shown. Write it to seek, or below 0 to make it wait.
        time: f32 = 0.0 => unit("s"),
        /// Whether it stays at the end of the track.
        finished: Flag = Flag::OFF => read_only(),
    }
}

event! {
    /// A ghost that does not loop reached the end of its track.
    pub struct GhostFinished {
        /// The ghost.
        entity: EntityId = EntityId::NONE,
    }
}

/// Takes from every ghost what would make it collide, before physics sees it.
pub(super) fn disembody(world: &mut World) {
    for ghost in world.walk::<Ghost>() {
        for id in world.subtree(ghost) {
            world.remove::<Collider>(id);
            world.remove::<RigidBody>(id);
            world.remove::<Joint>(id);
            world.remove::<CharacterController>(id);
        }
    }
}

pub(super) fn play(world: &mut World) {
    for id in world.walk::<Ghost>() {
        let Some(&ghost) = world.get::<Ghost>(id) else { continue };
        let visible = advance(world, id, ghost).is_some().into();
        let look = world.get(id).copied().unwrap_or_else(|| world.default::<Appearance>());
        let Ghost { tint, opacity, .. } = ghost;
        world.insert(id, Appearance { tint, opacity, visible, cast_shadow: Flag::OFF, ..look });
    }
}

/// Shows a ghost at its time and moves that time on, if its track has any pose.
fn advance(world: &mut World, id: EntityId, ghost: Ghost) -> Option<()> {
    let (tracks, name) = (world.state::<Tracks>(), world.arena.text(ghost.track));
    let track = tracks.by_name.get(name)?;
    let (end, is_growing) = (f64::from(track.ticks()), tracks.recording.contains_key(name));
    let loops = ghost.r#loop.get() && !is_growing && end > 0.0;
    let now = ticks(ghost.time);
    let now = if loops && now >= end { now % end } else { now.min(end) };
    let pose = track.pose(now.max(0.0), origin(world))?;

    let is_finished = !ghost.r#loop.get() && !is_growing && now + TICK_TOLERANCE >= end;
    let step = if is_finished { 0.0 } else { world.scale_of(id) * f64::from(ghost.speed.max(0.0)) };
    let time = ((now + step) / f64::from(TICK_RATE)) as f32;
    world.set_pose(id, pose);
    world.insert(id, Ghost { time, finished: is_finished.into(), ..ghost });
    if is_finished && !ghost.finished.get() {
        world.emit(GhostFinished { entity: id });
    }
    Some(())
}

/// A time in ticks. One that stands for a whole tick is read as that, or rounding would add up.
fn ticks(seconds: f32) -> f64 {
    let rate = f64::from(TICK_RATE);
    let ticks = f64::from(seconds) * rate;
    if (ticks.round() / rate) as f32 == seconds { ticks.round() } else { ticks }
}

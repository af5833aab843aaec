//! The calls that systems make on every tick. Each takes and gives a number or a string, which a
//! host passes in far less time than JSON.

use trefoil_core::bytemuck::cast;
use trefoil_core::{
    Diagnostic, EntityId, MAX_ENTITIES, MAX_TEXT_BYTES, Name, SchemaId, Text, TimerId,
};

use super::changes::Change;
use super::state::{ScriptState, TimerFired};
use crate::Engine;

/// The answer for an entity, or any other thing, that is not there.
const NOTHING: f64 = -1.0;
/// The longest line that a script prints, in bytes.
const MAX_PRINTED_BYTES: usize = 10_000;

/// Declares an enum whose variants are numbered as in web/sdk/src/host/port.ts.
macro_rules! numbered {
    ($name:ident: $($variant:ident),*) => {
        #[derive(Clone, Copy, PartialEq)]
        enum $name { $($variant),* }

        impl $name {
            fn new(number: u32) -> Option<Self> {
                [$(Self::$variant),*].get(number as usize).copied()
            }
        }
    };
}

numbered! {
    Op: Begin, Deliver, LayoutEpoch, Random, Locate, Parent, Name, Destroy, HasEvents, CancelTimer,
    PopContext, ScaleOf, IsRewinding
}

numbered! {
    TextOp: Find, FindChild, HasTag, Store, Print, Held, Pressed, Released, AxisX, AxisY,
    PushContext, StartTimer, RepeatTimer, TimerFired, TimerRemaining, CancelTimer, MoveTimer,
    GroupScale, GroupElapsed
}

fn or_nothing(entity: Option<EntityId>) -> f64 {
    entity.map_or(NOTHING, |id| id.0.into())
}

/// Twice the length of the queue that `events` are picked from, plus 1 if one of them is wanted.
/// The SDK charges steps for that length.
fn search<T>(mut events: impl Iterator<Item = T>, is_wanted: impl FnMut(T) -> bool) -> f64 {
    let queued = events.size_hint().1.unwrap_or(0);
    (2 * queued + usize::from(events.any(is_wanted))) as f64
}

impl Engine {
    /// Answers an `Op` of the SDK's port.
    pub fn script_ask(&mut self, op: u32, argument: f64) -> f64 {
        let Some(op) = Op::new(op) else { return f64::NAN };
        // By way of `i32`, so that the SDK's -1 is `EntityId::NONE`.
        let argument = argument as i32 as u32;
        let (world, entity) = (&mut self.world, EntityId(argument));
        match op {
            Op::Begin if world.state::<ScriptState>().is_stopped(argument) => NOTHING,
            Op::Begin => world.tick().into(),
            Op::Deliver => self.deliver(argument).unwrap_or_else(|refusal| self.refuse(refusal)),
            Op::LayoutEpoch => world.layout_epoch().into(),
            Op::Random => world.random.next(""),
            Op::Locate => world.locate(entity).map_or(NOTHING, |(table, row)| {
                f64::from(table.0) * f64::from(MAX_ENTITIES) + row as f64
            }),
            Op::Parent => or_nothing(world.parent(entity)),
            Op::Name => {
                cast::<Text, u32>(world.get::<Name>(entity).map_or(Text::EMPTY, |it| it.name))
                    .into()
            }
            Op::HasEvents => search(world.event_rows(SchemaId(argument)), |_| true),
            Op::CancelTimer => world.cancel_timer(TimerId(argument)).into(),
            Op::ScaleOf => world.scale_of(entity),
            Op::IsRewinding if entity == EntityId::NONE => world.holds_any().into(),
            Op::IsRewinding => world.is_held(entity).into(),
            Op::Destroy => {
                self.bridge.changes.push(Change::Destroy(entity));
                NOTHING
            }
            Op::PopContext => {
                world.input.pop_context();
                NOTHING
            }
        }
    }

    /// Answers a `TextOp` of the SDK's port. After NaN, the request "refusal" gives the reason.
    pub fn script_ask_text(&mut self, op: u32, text: &str, argument: f64) -> f64 {
        let Some(op) = TextOp::new(op) else { return f64::NAN };
        self.answer(op, text, argument).unwrap_or_else(|refusal| self.refuse(refusal))
    }

    fn refuse(&mut self, refusal: Diagnostic) -> f64 {
        self.bridge.refusal = Some(refusal);
        f64::NAN
    }

    /// The string behind an arena handle.
    pub fn script_text(&self, handle: u32) -> &str {
        self.world.arena.text(cast(handle))
    }

    fn answer(&mut self, op: TextOp, text: &str, argument: f64) -> Result<f64, Diagnostic> {
        let world = &mut self.world;
        let input = &world.input;
        let action = || input.map().check_action(text).map(|()| text);
        Ok(match op {
            TextOp::Find if text.is_empty() => NOTHING,
            TextOp::Find => or_nothing(world.find(text).or_else(|| world.find_named(text))),
            TextOp::FindChild => or_nothing(world.find_below(EntityId(argument as u32), text)),
            TextOp::HasTag => world.has_tag(EntityId(argument as u32), text).into(),
            TextOp::Store if text.len() > MAX_TEXT_BYTES => {
                let cause = format!("A text of {} bytes is too long for a field.", text.len());
                let remedy = format!("Keep it to {MAX_TEXT_BYTES} bytes.");
                return Err(Diagnostic::error("T0311", cause, remedy));
            }
            TextOp::Store => {
                // Emptying a field is how a script makes room.
                if !text.is_empty() {
                    world.check_room()?;
                }
                cast::<Text, u32>(world.arena.add_text(text)).into()
            }
            TextOp::Print => {
                world.print(text[..text.floor_char_boundary(MAX_PRINTED_BYTES)].to_owned());
                NOTHING
            }
            TextOp::Held => input.held(0, action()?).into(),
            TextOp::Pressed => input.pressed(0, action()?).into(),
            TextOp::Released => input.released(0, action()?).into(),
            TextOp::AxisX => input.axes(0, action()?).x.into(),
            TextOp::AxisY => input.axes(0, action()?).y.into(),
            TextOp::PushContext => world.input.push_context(text).map(|()| NOTHING)?,
            TextOp::StartTimer | TextOp::RepeatTimer => {
                world.check_room()?;
                let timer = world.with_state(|world, state: &mut ScriptState| {
                    state.start_timer(world, text, argument, op == TextOp::RepeatTimer)
                })?;
                timer.0.into()
            }
            TextOp::MoveTimer => {
                world.move_timer(TimerId(argument as u32), text).map(|()| NOTHING)?
            }
            TextOp::GroupScale => world.pace(text).scale,
            TextOp::GroupElapsed => world.pace(text).elapsed,
            TextOp::TimerFired => {
                search(world.events::<TimerFired>(), |timer| world.arena.text(timer.name) == text)
            }
            TextOp::TimerRemaining => {
                world.state::<ScriptState>().seconds_left(world, text).unwrap_or(NOTHING)
            }
            TextOp::CancelTimer => {
                world.with_state(|world, state: &mut ScriptState| state.cancel_timer(world, text));
                NOTHING
            }
        })
    }
}

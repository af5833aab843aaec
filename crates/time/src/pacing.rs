//! The calls by which scripts slow, freeze and speed up time groups.

use trefoil_core::MAX_TIME_SCALE;
use trefoil_core::prelude::*;

record! {
    /// A new pace for a time group.
    struct TimeScaleOrder {
        /// The name of the group.
        group: Text = Text::EMPTY => or("world"),
        /// How many times as fast as the game's clock it runs. At 0 it stands still.
        scale: f32 = 1.0 => range(0.0, MAX_TIME_SCALE),
        /// Whether it goes back to 1 after the seconds.
        ends: Flag = Flag::OFF,
        /// How long it lasts, on the game's clock.
        seconds: f32 = 0.0 => min(0.0).unit("s"),
        /// How long the change takes, each way.
        fade: f32 = 0.0 => min(0.0).unit("s"),
    }
}

record! {
    /// A short freeze of the whole game.
    struct HitStopOrder {
        /// How long it lasts.
        seconds: f32 = 0.1 => min(0.0).unit("s"),
        /// The time groups that go on.
        except: List<Text> = List::EMPTY,
    }
}

pub(crate) fn declare(app: &mut App) {
    app.call("time.setScale", "Slows, freezes or speeds up a time group.", set_scale);
    app.call("time.hitStop", "Freezes every time group for a moment.", hit_stop);
}

fn set_scale(world: &mut World, order: TimeScaleOrder) -> Result<(), Diagnostic> {
    let group = world.arena.text(order.group).to_owned();
    let seconds = order.ends.get().then_some(order.seconds.into());
    // By way of its shortest decimal, so that a script reads back the 0.1 that it wrote.
    let scale = trefoil_core::number(order.scale).as_f64().unwrap_or(1.0);
    world.set_time_scale(&group, scale, seconds, order.fade.into())
}

fn hit_stop(world: &mut World, order: HitStopOrder) -> Result<(), Diagnostic> {
    let names = world.arena.list(order.except).iter();
    let names: Vec<String> = names.map(|&name| world.arena.text(name).to_owned()).collect();
    world.hit_stop(order.seconds.into(), &names.iter().map(String::as_str).collect::<Vec<_>>())
}

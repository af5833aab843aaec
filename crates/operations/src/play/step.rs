//! Playing on.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use trefoil_core::TICK_RATE;

use super::input::Input;
use super::orders::{MAX_TICKS, Orders, Patience};
use crate::Session;
use crate::operation::InSession;
use crate::reply::{Answer, Reply};

/// Plays on with timed input, until a condition holds, a script fails or the ticks are over, and
/// reports watched values, events and the console. 60 ticks are a second. The game stands still
/// between calls; input that is not due yet waits for the next step.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// Default: the run used last.
    run: Option<String>,
    /// The most to run. Default: to the end of the input, and at least 60; with `until`, 600 more.
    #[schemars(range(max = MAX_TICKS))]
    ticks: Option<u32>,
    #[serde(default)]
    #[schemars(length(max = 2000))]
    input: Vec<Input>,
    /// Such as "Quest.won || player.position.y < -5". Terms: entity.Component.field,
    /// entity.position, Resource.field, a vector's .x or .length, tick, inputDone,
    /// count(Component), exists(entity), distance(a, b), event(Name), event(Name, entity). An
    /// entity is an id, a 'name', or @Component for the first that has it.
    until: Option<String>,
    /// Expressions as in `until`; each gets its start, end, and changes or range.
    #[serde(default)]
    #[schemars(length(max = 20))]
    watch: Vec<String>,
    /// Also sample the watched values every so many ticks.
    every: Option<u32>,
    /// The events to spell out; the rest are counted. Default: the project's own, and a few more.
    events: Option<Vec<String>>,
    /// Values to change first, in this run only, such as {"player.position":[0,2,0],"Quest.found":3}.
    #[serde(default)]
    set: Map<String, Value>,
    /// What to do on `screens` first: a button's text or id, {"INPUT":value}, "@launch" for the
    /// title screen, "@pause" or "@back".
    #[serde(default)]
    #[schemars(length(max = 100))]
    ui: Vec<Value>,
    /// First let go of every action, and drop the input that waits.
    #[serde(default)]
    release: bool,
}

impl InSession for Step {
    fn run(self, session: &mut Session) -> Answer {
        let Self { run, ticks, input, until, watch, every, events, set, ui, release } = self;
        let orders = Orders { ticks, input, until, watch, every, events, set, ui, release };
        let (name, run) = session.runs.get(run.as_deref())?;
        run.catch_up()?;
        let played = orders.play(run, TICK_RATE, &Patience::new(&session.stop))?;
        Ok(Reply::new().field("run", name).all(played))
    }
}

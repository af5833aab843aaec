//! Where the time of ticks goes, by a clock that the host reads.

use serde::Serialize;
use trefoil_engine::{Engine, Part, Step};

/// What the ticks since the last ask have cost.
#[derive(Debug, Default, Serialize)]
pub struct Profile {
    /// How many ticks were timed.
    pub ticks: u32,
    /// Each part of a tick, in the order in which they first ran.
    pub costs: Vec<Cost>,
}

/// The time of one part of a tick, in the clock's unit.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cost {
    /// A system's id, or what the engine does around the systems.
    pub name: String,
    /// Whether it is a script's system.
    pub is_script: bool,
    /// In all the ticks together.
    pub total: f64,
    /// In the tick in which it took longest.
    pub longest: f64,
}

#[derive(Default)]
pub(crate) struct Stopwatch {
    pub profile: Profile,
    /// The script system that the host is running, and when it was handed over.
    script: Option<(String, f64)>,
}

impl Stopwatch {
    /// [`Engine::resume`], timed.
    pub fn resume(&mut self, engine: &mut Engine, clock: &dyn Fn() -> f64) -> Step {
        let (script, mut last) = self.script.take().unwrap_or_else(|| (String::new(), clock()));
        let step = engine.resume_watched(&mut |part| {
            let name = match part {
                Part::Start => "input and timers",
                Part::System(id) => id,
                Part::Script => &script,
                Part::End => "hash and record",
            };
            let now = clock();
            self.profile.add(name, part == Part::Script, now - std::mem::replace(&mut last, now));
        });
        match step {
            Step::Script(index) => {
                self.script = Some((engine.scripts().systems[index].id.clone(), last));
            }
            Step::Done => self.profile.ticks += 1,
            Step::Load | Step::Fetch => {}
        }
        step
    }
}

impl Profile {
    fn add(&mut self, name: &str, is_script: bool, time: f64) {
        match self.costs.iter_mut().find(|it| it.name == name && it.is_script == is_script) {
            Some(cost) => (cost.total, cost.longest) = (cost.total + time, cost.longest.max(time)),
            None => {
                self.costs.push(Cost { name: name.into(), is_script, total: time, longest: time })
            }
        }
    }
}

//! The native host: drives the engine's ticks, and runs its script systems in QuickJS.

mod heap;
mod loans;
mod machine;
mod natives;
mod testing;

use std::rc::Rc;
use std::time::{Duration, Instant};

use rquickjs::{Function, Object, Persistent};
use trefoil_core::Diagnostic;
use trefoil_engine::bridge::LineTable;
use trefoil_engine::{Engine, Step};

pub(crate) use machine::Machine;
use natives::Shared;
pub(crate) use natives::pure_natives;
pub use testing::TestMachine;

const AT_HOME: &str = "the engine is lent only during a tick";

/// A game that runs with no browser.
pub struct Runner {
    /// Declared before the engine, so that no JavaScript value outlives the columns.
    host: Option<Host>,
    sdk: String,
    /// Empty while the scripts have it.
    engine: Option<Box<Engine>>,
}

impl Runner {
    /// Takes over `engine`. QuickJS starts, with the text of `sdk.js`, when there are systems.
    pub fn new(engine: Engine, sdk: &str) -> Result<Self, Diagnostic> {
        let host = (!engine.scripts().systems.is_empty()).then(|| Host::new(sdk)).transpose()?;
        Ok(Self { host, sdk: sdk.to_owned(), engine: Some(Box::new(engine)) })
    }

    /// Runs one tick. What goes wrong in a script is among the world's problems afterwards.
    pub fn tick(&mut self) {
        self.run_tick(None);
    }

    /// As [`Runner::tick`], and adds the time that each script system takes to its place in `spent`.
    pub fn timed_tick(&mut self, spent: &mut Vec<Duration>) {
        self.run_tick(Some(spent));
    }

    fn run_tick(&mut self, mut spent: Option<&mut Vec<Duration>>) {
        let mut engine = self.engine.take().expect(AT_HOME);
        if let Some(host) = &mut self.host {
            host.shared.borrow_mut().loans.distrust();
        }
        loop {
            let system = match engine.resume() {
                Step::Done => break,
                Step::Fetch => unreachable!("only a page runs a game in parts"),
                Step::Load => None,
                Step::Script(index) => Some(index),
            };
            // A swap can bring the first systems of a game that began with none.
            if self.host.is_none() && system.is_none() {
                let started = Host::new(&self.sdk);
                self.host = started.map_err(|problem| engine.world_mut().report(problem)).ok();
            }
            if let Some(host) = &mut self.host {
                let timing = spent.as_deref_mut().zip(system).map(|it| (it, Instant::now()));
                engine = host.step(engine, system);
                if let Some(((spent, index), started)) = timing {
                    spent.resize(spent.len().max(index + 1), Duration::ZERO);
                    spent[index] += started.elapsed();
                }
            }
        }
        self.engine = Some(engine);
    }

    /// The engine, between ticks.
    pub fn engine(&self) -> &Engine {
        self.engine.as_deref().expect(AT_HOME)
    }

    /// The engine, between ticks.
    pub fn engine_mut(&mut self) -> &mut Engine {
        self.engine.as_deref_mut().expect(AT_HOME)
    }
}

/// The SDK's runtime in a QuickJS machine.
struct Host {
    load: Persistent<Function<'static>>,
    run: Persistent<Function<'static>>,
    shared: Shared,
    is_loaded: bool,
    /// Declared last: QuickJS must outlive its values.
    machine: Machine,
}

impl Host {
    fn new(sdk: &str) -> Result<Self, Diagnostic> {
        let (machine, shared) = (Machine::new(sdk)?, Shared::default());
        let started = machine.enter(|ctx| {
            let natives = natives::engine_natives(&ctx, Rc::clone(&shared))?;
            let runtime: Object = Machine::entry(&ctx, "start")?.call((natives,))?;
            let keep = |name| runtime.get::<_, Function>(name).map(|it| Persistent::save(&ctx, it));
            Ok((keep("load")?, keep("run")?))
        });
        let (load, run) = started.map_err(|failure| failure.diagnostic(&LineTable::default()))?;
        Ok(Self { load, run, shared, is_loaded: false, machine })
    }

    /// Lends the engine to one system, or with `None` to the loading of its scripts.
    fn step(&mut self, mut engine: Box<Engine>, system: Option<usize>) -> Box<Engine> {
        let mut lending = self.shared.borrow_mut();
        let is_same_world = lending.loans.is_same_world(&mut engine);
        let must_load = system.is_none() || !is_same_world || !self.is_loaded;
        let revoked = lending.loans.revoke_stale(&engine, must_load);
        lending.engine = Some(engine);
        drop(lending);

        self.is_loaded = true;
        let outcome = self.machine.enter(|ctx| {
            revoked.detach(&ctx)?;
            if must_load {
                self.load.clone().restore(&ctx)?.call::<_, ()>(())?;
            }
            system.map_or(Ok(()), |index| self.run.clone().restore(&ctx)?.call((index as u32,)))
        });
        let mut engine = self.shared.borrow_mut().engine.take().expect("it was lent above");
        if let Err(failure) = outcome {
            engine.script_failed(system, &failure);
        }
        engine
    }
}

impl Drop for Host {
    /// Frees the loans now: the native functions would keep them until QuickJS itself is gone.
    fn drop(&mut self) {
        self.shared.take();
    }
}

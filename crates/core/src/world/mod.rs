//! Everything that a tick can read or write. Two worlds with the same snapshot behave alike from
//! then on: no order and no result depends on how either came to be.

mod batch;
mod blueprint;
mod changes;
mod columns;
mod containers;
mod events;
mod groups;
mod hash;
mod hierarchy;
mod index;
mod level;
mod names;
mod origin;
mod rows;
mod schemas;
mod snapshot;
mod state;
mod stencil;
mod storage;
mod timers;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::Value;

pub use batch::Batch;
pub use blueprint::Blueprint;
pub use changes::Watch;
pub use containers::FieldAt;
pub use groups::{MAX_TIME_SCALE, Pace, TICK_TOLERANCE, TimeGroup, WORLD_GROUP, whole_ticks};
pub use hash::{HashPart, WorldHash};
pub use hierarchy::Parent;
pub use level::{CurrentLevel, LevelLoaded};
pub use names::{Name, Tags};
pub use origin::{Origin, OriginShifted};
pub use state::State;
pub use storage::TableId;
pub use timers::TimerId;

use crate::id::Allocator;
use crate::{
    Arena, Call, Diagnostic, EntityId, Input, ModelData, Random, Record, Registry, SchemaId,
    Subject, System, suggest,
};

/// How many distinct problems, and how many printed lines, wait for the host at most.
const MAX_WAITING_OUTPUT: usize = 10_000;

const MAX_ARENA_BYTES: u64 = 256 << 20;
/// How many timers can wait at once, and how many events.
const MAX_WAITING_MESSAGES: usize = 200_000;

type Handler = Rc<dyn Fn(&mut World, &Value) -> Result<Value, Diagnostic>>;

/// The state of a simulation.
pub struct World {
    /// The strings and lists that rows refer to.
    pub arena: Arena,
    /// The seeded random streams.
    pub random: Random,
    /// The players' actions in this tick.
    pub input: Input,
    /// The game's cooked models, by path. They never change while it runs.
    pub models: Rc<BTreeMap<String, ModelData>>,

    registry: Registry,
    rust_types: schemas::RustTypes,
    /// By schema: the row of a record whose fields were all left out.
    defaults: Vec<Box<[u32]>>,
    /// In the order of the registry's calls.
    handlers: Vec<Handler>,

    tick: u32,
    allocator: Allocator,
    storage: storage::Storage,
    events: events::Events,
    timers: timers::Timers,
    groups: groups::Groups,
    states: Vec<state::Slot>,

    // What follows is worked out from the above, and is in no snapshot.
    /// Children by their parents.
    family: index::Index,
    by_level_id: BTreeMap<Box<str>, EntityId>,
    /// By the handles of their names.
    by_name: index::Index,
    stencils: stencil::Stencils,
    changes: changes::Changes,
    row_hashes: Vec<hash::RowHashes>,
    layout_epoch: u32,
    reported: BTreeSet<Diagnostic>,
    problems: Vec<Diagnostic>,
    console: Vec<String>,
}

impl World {
    pub(crate) fn new(seed: u64) -> Self {
        let mut world = Self {
            arena: Arena::default(),
            random: Random::new(seed),
            input: Input::default(),
            models: Rc::default(),
            registry: Registry::default(),
            rust_types: schemas::RustTypes::default(),
            defaults: Vec::new(),
            handlers: Vec::new(),
            tick: 0,
            allocator: Allocator::default(),
            storage: storage::Storage::default(),
            events: events::Events::default(),
            timers: timers::Timers::default(),
            groups: groups::Groups::default(),
            states: Vec::new(),
            family: index::Index::default(),
            by_level_id: BTreeMap::new(),
            by_name: index::Index::default(),
            stencils: stencil::Stencils::default(),
            changes: changes::Changes::default(),
            row_hashes: Vec::new(),
            layout_epoch: 0,
            reported: BTreeSet::new(),
            problems: Vec::new(),
            console: Vec::new(),
        };
        world.register::<Name>();
        world.register::<Parent>();
        world.spawn().expect("an empty world has room for the holder of the resources");
        world
    }

    /// The number of the tick that is running, or between ticks of the next. The first is 0.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Every schema and call.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Starts a tick: time groups get their scales, and timers that are due emit their events.
    pub fn begin_tick(&mut self) {
        self.groups.begin_tick();
        self.fire_timers();
    }

    /// Starts the next system of this tick, in Rust or in a script.
    pub fn begin_system(&mut self) {
        self.events.begin_system(self.tick);
    }

    /// Ends a tick. Handles that no row, event or timer holds may die here.
    pub fn end_tick(&mut self) {
        self.tick = self.tick.wrapping_add(1);
        self.events.end_tick(self.tick);
        self.input.end_tick();
        if self.arena.wants_sweep() {
            self.sweep_arena();
        }
    }

    /// Runs a whole tick of a game that has no scripts.
    pub fn run_tick(&mut self, systems: &[System]) {
        self.begin_tick();
        for system in systems {
            self.begin_system();
            (system.run)(self);
        }
        self.end_tick();
    }

    /// Refuses when the world holds as many strings and lists, timers or events as it may. Whoever
    /// lets a script add to those asks first. The answer is the same on every target.
    pub fn check_room(&self) -> Result<(), Diagnostic> {
        let full = if self.arena.bytes() > MAX_ARENA_BYTES {
            format!("{} MiB of strings and lists", MAX_ARENA_BYTES >> 20)
        } else if self.timers.len() >= MAX_WAITING_MESSAGES {
            format!("{MAX_WAITING_MESSAGES} timers")
        } else if self.events.len() >= MAX_WAITING_MESSAGES {
            format!("{MAX_WAITING_MESSAGES} events")
        } else {
            return Ok(());
        };
        let cause = format!("The world holds {full}, which is its limit.");
        Err(Diagnostic::error("T0214", cause, "Look for a system that adds them without end."))
    }

    /// Makes the engine call `name`, with an object of its arguments.
    pub fn call(&mut self, name: &str, arguments: &Value) -> Result<Value, Diagnostic> {
        let names = self.registry.calls().iter().map(|call| call.name.as_str());
        let Some(index) = names.clone().position(|known| known == name) else {
            let cause = format!("The engine has no call \"{name}\".");
            return Err(Diagnostic::error("T0208", cause, suggest(name, names)));
        };
        Rc::clone(&self.handlers[index])(self, arguments)
    }

    pub(crate) fn add_call(
        &mut self,
        call: Call,
        handler: impl Fn(&mut World, &Value) -> Result<Value, Diagnostic> + 'static,
    ) {
        self.registry.put_call(call);
        self.handlers.push(Rc::new(handler));
    }

    /// Tells the host of a problem, once however often it recurs.
    pub fn report(&mut self, problem: Diagnostic) {
        if self.reported.len() < MAX_WAITING_OUTPUT && self.reported.insert(problem.clone()) {
            self.problems.push(problem);
        }
    }

    /// [`World::report`] for a problem with the component `T` of an entity.
    pub fn report_on<T: Record>(&mut self, id: EntityId, problem: Diagnostic) {
        let component = self.registry[self.id_of::<T>()].name.clone();
        let subject = Some(Box::new(Subject { entity: self.label(id), component }));
        self.report(Diagnostic { subject, ..problem });
    }

    /// Lets problems that were reported before be reported again, as after a fix was tried.
    pub fn forget_problems(&mut self) {
        self.reported.clear();
    }

    /// The problems reported since the last time this was asked.
    pub fn take_problems(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.problems)
    }

    /// Prints a line on the host's console.
    pub fn print(&mut self, line: String) {
        if self.console.len() < MAX_WAITING_OUTPUT {
            self.console.push(line);
        }
    }

    /// The lines printed since the last time this was asked.
    pub fn take_console(&mut self) -> Vec<String> {
        std::mem::take(&mut self.console)
    }

    /// Whether any problem or printed line waits to be taken.
    pub fn has_output(&self) -> bool {
        !self.problems.is_empty() || !self.console.is_empty()
    }

    fn sweep_arena(&mut self) {
        let mut roots = Vec::new();
        let mut reach = |schema: SchemaId, rows: &[u32]| {
            let schema = &self.registry[schema];
            for (field, words) in schema.leaves().into_iter().filter(|it| it.0.kind.is_handle()) {
                let handles = rows.iter().skip(words.start).step_by(schema.words());
                roots.extend(handles.map(|&handle| (&field.kind, handle)));
            }
        };
        for (schemas, table) in self.storage.tables() {
            for &schema in schemas {
                reach(schema, self.storage.column(table, schema).unwrap_or_default());
            }
        }
        for (schema, _) in self.registry.iter() {
            reach(schema, &self.defaults[schema.index()]);
        }
        for message in self.events.messages().chain(self.timers.messages()) {
            reach(message.schema, &message.row);
        }
        self.arena.sweep(roots);
        self.stencils.clear();
    }
}

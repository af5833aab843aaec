//! How a feature joins the engine: one plugin declares its data, calls, state and systems.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Call, Camera, CurrentLevel, Definitions, Diagnostic, Geometry, Hud, Invalid, LevelLoaded,
    Model, Origin, OriginShifted, Preferences, Record, Returns, State, Tags, TimeGroup, Transform,
    World,
};

/// The parts of a tick, in order. Each runs exactly once a tick. Within a stage, script systems
/// run before the engine's, so what a script asks for takes effect in the same tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    /// Turns actions into intent.
    Input,
    /// Moves things; physics steps at its end.
    Fixed,
    /// Game rules, with this tick's contacts known.
    Update,
    /// Whatever follows the rest, such as cameras.
    Late,
}

/// A step of the tick that is written in Rust.
#[derive(Clone, Copy)]
pub struct System {
    /// `plugin.verb`, such as `physics.step`.
    pub id: &'static str,
    /// When it runs. Within a stage, systems run in the order in which they were added.
    pub stage: Stage,
    /// The work. It keeps nothing between ticks but what is in the world.
    pub run: fn(&mut World),
}

/// A feature of the engine.
pub trait Plugin {
    /// Declares all that the feature has.
    fn build(&self, app: &mut App);
}

/// What an engine call can give back: nothing, a record, an `Option` of one or a `Vec` of them.
pub trait Reply {
    /// Registers the record, and says how many of it there are.
    fn declare(app: &mut App) -> Returns;
    /// The reply as scripts get it.
    fn to_json(&self, world: &World) -> Value;
}

impl Reply for () {
    fn declare(_: &mut App) -> Returns {
        Returns::Nothing
    }

    fn to_json(&self, _: &World) -> Value {
        Value::Null
    }
}

impl<R: Record> Reply for R {
    fn declare(app: &mut App) -> Returns {
        Returns::One(app.register_named::<R>())
    }

    fn to_json(&self, world: &World) -> Value {
        world.decode(world.id_of::<R>(), self.words()).into()
    }
}

impl<R: Record> Reply for Option<R> {
    fn declare(app: &mut App) -> Returns {
        Returns::Optional(app.register_named::<R>())
    }

    fn to_json(&self, world: &World) -> Value {
        self.as_ref().map_or(Value::Null, |record| record.to_json(world))
    }
}

impl<R: Record> Reply for Vec<R> {
    fn declare(app: &mut App) -> Returns {
        Returns::Many(app.register_named::<R>())
    }

    fn to_json(&self, world: &World) -> Value {
        self.iter().map(|record| record.to_json(world)).collect()
    }
}

/// A world and its systems, while plugins are being installed.
pub struct App {
    /// The world so far, for making watches.
    pub world: World,
    systems: Vec<System>,
}

impl App {
    /// A world with the core's own schemas, and its random streams started from `seed`.
    pub fn new(seed: u64) -> Self {
        let mut app = Self { world: World::new(seed), systems: Vec::new() };
        app.register::<Transform>().register::<Model>().register::<Camera>().register::<Hud>();
        app.register::<Geometry>().register::<Origin>().register::<OriginShifted>();
        app.register::<TimeGroup>();
        app.register::<Tags>().register::<CurrentLevel>().register::<LevelLoaded>();
        app.register::<Preferences>().state(Definitions::default());
        app
    }

    /// Adds a feature. Its systems run after those of earlier plugins in the same stage.
    pub fn install(&mut self, plugin: impl Plugin) -> &mut Self {
        plugin.build(self);
        self
    }

    /// Adds a component, resource or event.
    pub fn register<R: Record>(&mut self) -> &mut Self {
        self.world.register::<R>();
        self
    }

    /// Adds a plugin's private state.
    pub fn state(&mut self, state: impl State) -> &mut Self {
        self.world.add_state(state);
        self
    }

    /// Adds a system at the end of `stage`.
    pub fn system(&mut self, stage: Stage, id: &'static str, run: fn(&mut World)) -> &mut Self {
        let end_of_stage = self.systems.partition_point(|system| system.stage <= stage);
        self.systems.insert(end_of_stage, System { id, stage, run });
        self
    }

    /// Adds a system that runs after the scripts of `stage`, and before the engine's other systems.
    pub fn early_system(
        &mut self,
        stage: Stage,
        id: &'static str,
        run: fn(&mut World),
    ) -> &mut Self {
        let start_of_stage = self.systems.partition_point(|system| system.stage < stage);
        self.systems.insert(start_of_stage, System { id, stage, run });
        self
    }

    /// Adds something that scripts can call. It runs while the script holds columns, so it may
    /// write rows and emit events but never spawns, destroys, adds or removes.
    pub fn call<A: Record, R: Reply + 'static>(
        &mut self,
        name: &str,
        doc: &str,
        run: fn(&mut World, A) -> Result<R, Diagnostic>,
    ) -> &mut Self {
        let (arguments, returns) = (self.register_named::<A>(), R::declare(self));
        let call = Call { name: name.to_owned(), doc: doc.to_owned(), arguments, returns };
        let record = call.arguments.clone();
        self.world.add_call(call, move |world, arguments| {
            // Whoever calls never writes the record's name, and would not know it.
            let row = world.encode(world.id_of::<A>(), arguments).map_err(|fault| {
                let cause = fault.cause.replacen(&format!("{record}."), "The value of ", 1);
                Invalid { cause: cause.replacen(&record, "The call", 1), ..fault }
            })?;
            Ok(run(world, *A::from_words(&row))?.to_json(world))
        });
        self
    }

    /// The world, and its systems in their one total order.
    pub fn finish(self) -> (World, Vec<System>) {
        (self.world, self.systems)
    }

    fn register_named<R: Record>(&mut self) -> String {
        let id = self.world.register::<R>();
        self.world.registry()[id].name.clone()
    }
}

//! A small plugin with one field of every kind, and the ways in which tests make worlds of it.

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, Schema};

choice! {
    /// How a critter feels.
    pub enum Mood {
        /// At rest.
        Calm,
        /// Not at rest.
        VeryCross,
    }
}

component! {
    /// Has one of everything.
    pub struct Critter [persist] {
        /// How fast it goes.
        top_speed: f32 = 0.1 => range(0.1, 10.0).unit("m/s"),
        /// How many legs it has.
        legs: i32 = 4 => min(0.0),
        /// Whether it sleeps.
        asleep: Flag = Flag::OFF,
        /// How it feels.
        mood: Choice<Mood> = Mood::Calm.into(),
        /// Its fur.
        fur: Color = Color(0xff_8800),
        /// What it says.
        call: Text = Text::EMPTY => or("meep"),
        /// Whom it follows.
        friend: EntityId = EntityId::NONE,
        /// Where it walks.
        route: List<Vec3> = List::EMPTY,
        /// What it knows.
        words: List<Text> = List::EMPTY,
    }
}

component! {
    /// Has no fields.
    pub struct Tag {}
}

component! {
    /// Affects only the picture.
    pub struct Glow [view_only] {
        /// How bright.
        amount: f32 = 0.0,
    }
}

event! {
    /// Something rang.
    pub struct Ping {
        /// Which.
        number: i32 = 0,
    }
}

pub fn app() -> App {
    let mut app = App::new(7);
    app.register::<Critter>().register::<Tag>().register::<Glow>().register::<Ping>();
    app
}

pub fn world(entities: Value) -> World {
    let mut world = app().world;
    world.load(&blueprints(entities)).unwrap();
    world
}

pub fn blueprints(entities: Value) -> Vec<Blueprint> {
    serde_json::from_value(entities).unwrap()
}

/// A component as a script declares it.
pub fn scripted(name: &str, fields: Value) -> Schema {
    serde_json::from_value(json!({ "name": name, "role": "component", "fields": fields })).unwrap()
}

pub fn seeded() -> Config {
    Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

use trefoil_core::Record;
use trefoil_core::prelude::*;

use crate::scene::{Ping, app};

fn listen(world: &mut World, who: &str) {
    let heard: Vec<_> = world.events::<Ping>().map(|ping| ping.number).collect();
    for number in heard {
        world.print(format!("{who} heard {number} in tick {}", world.tick()));
    }
}

#[test]
fn every_system_sees_an_event_exactly_once() {
    let mut app = app();
    app.system(Stage::Late, "after", |world| listen(world, "after"));
    app.system(Stage::Input, "before", |world| listen(world, "before"));
    app.system(Stage::Fixed, "emitter", |world| {
        if world.tick() == 1 {
            world.emit(Ping { number: 5 });
        }
        listen(world, "emitter");
    });
    let (mut world, systems) = app.finish();
    (0..5).for_each(|_| world.run_tick(&systems));
    let expected =
        ["after heard 5 in tick 1", "before heard 5 in tick 2", "emitter heard 5 in tick 2"];
    assert_eq!(world.take_console(), expected);
}

#[test]
fn timers_fire_repeat_and_cancel() {
    let mut app = app();
    app.system(Stage::Input, "it", |world| listen(world, "it"));
    let (mut world, systems) = app.finish();
    let ping = world.id_of::<Ping>();
    let mut start = |seconds, repeats, number| {
        world.start_timer(seconds, repeats, ping, Ping { number }.words())
    };
    let [once, repeating, cancelled] =
        [start(0.1, false, 1), start(0.05, true, 2), start(0.1, false, 3)];
    assert!(world.cancel_timer(cancelled));
    (0..7).for_each(|_| world.run_tick(&systems));
    assert_eq!([world.cancel_timer(once), world.cancel_timer(repeating)], [false, true]);
    (0..7).for_each(|_| world.run_tick(&systems));
    let expected = ["it heard 2 in tick 3", "it heard 1 in tick 6", "it heard 2 in tick 6"];
    assert_eq!(world.take_console(), expected);
}

#[test]
fn room_for_events_is_limited_and_comes_back() {
    let mut world = app().world;
    while world.check_room().is_ok() {
        world.emit(Ping::default());
    }
    assert_eq!(
        world.check_room().unwrap_err().cause,
        "The world holds 200000 events, which is its limit."
    );
    (0..2).for_each(|_| world.run_tick(&[]));
    assert_eq!(world.check_room(), Ok(()));
}

#[test]
fn random_streams_are_seeded_even_and_independent() {
    let draw = |seed, disturb: bool| {
        let mut world = App::new(seed).world;
        let next = |_| {
            if disturb {
                world.random.next("weather");
            }
            world.random.next("loot")
        };
        (0..1000).map(next).collect::<Vec<_>>()
    };
    let numbers = draw(1, false);
    assert_eq!(numbers, draw(1, true));
    assert_ne!(numbers, draw(2, false));
    assert!(numbers.iter().all(|number| (0.0..1.0).contains(number)));
    assert!((numbers.iter().sum::<f64>() - 500.0).abs() < 30.0);
}

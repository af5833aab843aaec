use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_core::{Controls, Input, InputMap, PathStep};

struct Rig {
    world: World,
    controls: Controls,
}

impl Rig {
    fn new(map: Value) -> Self {
        let mut world = App::new(0).world;
        world.input = Input::new(InputMap::from_json(&map).unwrap());
        Self { world, controls: Controls::default() }
    }

    /// Ends a tick, and gives the input of the next, the first of `ticks` in its frame.
    fn next(&mut self, ticks: u32) -> &Input {
        self.world.run_tick(&[]);
        for (action, value) in self.controls.sample(&self.world.input, 0, ticks) {
            self.world.input.set(0, &action, value);
        }
        &self.world.input
    }
}

#[test]
fn two_keys_move_no_faster_than_one() {
    let mut rig = Rig::new(json!({}));
    rig.controls.report("KeyW", Vec2::X);
    assert_eq!(rig.next(1).axes(0, "move"), Vec2::Y);
    rig.controls.report("KeyA", Vec2::X);
    assert!(rig.next(1).axes(0, "move").abs_diff_eq(Vec2::new(-0.707, 0.707), 1e-3));
    rig.controls.release_all();
    assert_eq!(rig.next(1).axes(0, "move"), Vec2::ZERO);
}

#[test]
fn a_tap_between_two_ticks_is_a_press_and_a_release() {
    let mut rig = Rig::new(json!({}));
    rig.controls.report("Space", Vec2::X);
    rig.controls.report("Space", Vec2::ZERO);
    let edges = |input: &Input| (input.pressed(0, "jump"), input.released(0, "jump"));
    let seen = [edges(rig.next(1)), edges(rig.next(1)), edges(rig.next(1))];
    assert_eq!(seen, [(true, false), (false, true), (false, false)]);
}

#[test]
fn mouse_movement_is_shared_among_the_ticks_of_a_frame() {
    let mut rig = Rig::new(json!({}));
    rig.controls.report("MouseMove", Vec2::X * 30.0);
    rig.controls.report("MouseMove", Vec2::X * 10.0);
    assert_eq!([2, 1, 1].map(|left| rig.next(left).axes(0, "look").x), [3.0, 3.0, 0.0]);
}

#[test]
fn a_stick_has_a_dead_zone() {
    let mut rig = Rig::new(json!({}));
    rig.controls.report("GamepadLeftStick", Vec2::new(0.1, 0.05));
    assert_eq!(rig.next(1).axes(0, "move"), Vec2::ZERO);
    rig.controls.report("GamepadLeftStick", Vec2::X);
    assert_eq!(rig.next(1).axes(0, "move"), Vec2::X);
}

#[test]
fn a_context_takes_its_controls_from_those_below_or_blocks_them() {
    let mut rig = Rig::new(json!({
        "car": { "actions": { "brake": ["Space"] } },
        "menu": { "blocks": true, "actions": { "choose": ["Space"] } },
    }));
    rig.controls.report("Space", Vec2::X);
    rig.controls.report("KeyW", Vec2::X);
    let held = |rig: &mut Rig| {
        let input = rig.next(1);
        input
            .map()
            .actions()
            .into_iter()
            .filter(|name| input.held(0, name))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(held(&mut rig), "jump move");
    rig.world.input.push_context("car").unwrap();
    assert_eq!(held(&mut rig), "brake move");
    rig.world.input.push_context("menu").unwrap();
    assert_eq!(held(&mut rig), "choose");
    (0..5).for_each(|_| rig.world.input.pop_context());
    assert_eq!(held(&mut rig), "jump move");
    assert_eq!(rig.world.input.push_context("meun").unwrap_err().remedy, "Did you mean \"menu\"?");
}

#[test]
fn a_bad_binding_is_found_and_corrected() {
    let map = json!({ "game": { "actions": { "use": ["MouseLeft", "E"] } } });
    let fault = InputMap::from_json(&map).unwrap_err();
    assert_eq!(fault.remedy, "Did you mean \"KeyE\"?");
    let key = |key: &str| PathStep::Key(key.to_owned());
    assert_eq!(fault.path, [key("game"), key("actions"), key("use"), PathStep::Index(1)]);
}

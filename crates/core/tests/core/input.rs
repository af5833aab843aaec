use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_core::{Controls, Input, InputMap, PathStep, PointerPhase};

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
        for (action, value) in self.controls.sample(&self.world.input, 0, ticks).drain(..) {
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

impl Rig {
    /// A finger lands in the middle of the picture, moves by `by` and lifts.
    fn stroke(&mut self, by: [f32; 2]) {
        self.controls.point(1, PointerPhase::Down, Vec2::ZERO);
        self.controls.point(1, PointerPhase::Move, by.into());
        self.controls.point(1, PointerPhase::Up, by.into());
    }
}

fn swiping() -> Rig {
    let hop =
        json!({ "up": "SwipeUp", "down": "SwipeDown", "left": "SwipeLeft", "right": "SwipeRight" });
    Rig::new(json!({ "game": { "actions": { "hop": [hop, { "up": "Tap" }] } } }))
}

#[test]
fn each_of_several_swipes_between_two_ticks_is_a_press() {
    let mut rig = swiping();
    for by in [[5.0, 80.0], [5.0, 80.0], [-15.0, 3.0], [90.0, -40.0], [0.0, -30.0], [4.0, -4.0]] {
        rig.stroke(by);
    }
    let presses: Vec<_> = (0..20)
        .filter_map(|_| {
            let input = rig.next(1);
            input.pressed(0, "hop").then(|| input.axes(0, "hop"))
        })
        .collect();
    assert_eq!(presses, [Vec2::Y, Vec2::Y, Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y]);
}

#[test]
fn a_swipe_acts_once_before_it_ends_and_a_cancelled_touch_is_no_tap() {
    let mut rig = swiping();
    rig.controls.point(1, PointerPhase::Down, Vec2::ZERO);
    rig.controls.point(2, PointerPhase::Down, Vec2::X * 200.0);
    rig.controls.point(1, PointerPhase::Move, Vec2::Y * 30.0);
    assert!(rig.next(1).pressed(0, "hop"));
    rig.controls.point(1, PointerPhase::Move, Vec2::Y * 300.0);
    rig.controls.point(1, PointerPhase::Up, Vec2::Y * 300.0);
    rig.controls.point(2, PointerPhase::Cancel, Vec2::ZERO);
    assert!((0..5).all(|_| !rig.next(1).held(0, "hop")));
    assert!(!rig.world.input.captures_mouse());
}

#[test]
fn the_pointer_is_recorded_and_free_only_while_a_context_asks() {
    let point = |rig: &mut Rig| {
        rig.controls.set_picture_size(Vec2::new(800.0, 400.0));
        rig.controls.point(1, PointerPhase::Move, Vec2::new(200.0, -900.0));
    };
    let mut usual = Rig::new(json!({}));
    point(&mut usual);
    assert_eq!(*usual.controls.sample(&usual.world.input, 0, 1), []);
    assert_eq!(&*usual.world.input.pointer(0).unwrap_err().code, "T0213");

    let mut rig = Rig::new(json!({ "map": { "pointer": true } }));
    point(&mut rig);
    let read = |input: &Input| (input.pointer(0).unwrap(), input.aspect(0), input.captures_mouse());
    assert_eq!(read(rig.next(1)), (Vec2::ZERO, 2.0, true));
    rig.world.input.push_context("map").unwrap();
    assert_eq!(read(rig.next(1)), (Vec2::new(0.5, -1.0), 2.0, false));
    assert_eq!(*rig.controls.sample(&rig.world.input, 0, 1), []);
}

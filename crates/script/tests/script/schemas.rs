//! Records, maps and typed arrays.

use serde_json::json;

use crate::play::{Play, assert_one, assert_restores, compile, printed, refused, system};

const BAG: &str = "const Bag = defineResource('Bag', { \
    stats: record({ level: i32({ default: 1, min: 1 }), home: record({ at: vec3(), name: text() }) }), \
    items: map(record({ count: i32({ max: 99 }), note: text({ default: 'new' }) })), \
    grid: uint8Array({ length: 4 }), heights: float32Array() });";

/// What `body` prints, with `bag` in scope.
fn bag(body: &str, ticks: u32) -> Vec<String> {
    printed(BAG, &format!("const bag = world.resource(Bag); {body}"), ticks)
}

#[track_caller]
fn bag_refuses(body: &str, code: &str, words: &str) {
    refused(BAG, &format!("const bag = world.resource(Bag); {body}"), code, words);
}

#[test]
fn a_record_is_changed_in_place_or_replaced_whole() {
    let body = "bag.stats.level += 1; bag.stats.home.at.x += 2; bag.stats.home.name = 'Den';
        console.log(JSON.stringify(bag.stats));
        bag.stats = { home: { at: bag.stats.home.at } };
        console.log(JSON.stringify(bag.stats));";
    assert_eq!(
        bag(body, 1),
        [
            r#"{"level":2,"home":{"at":{"x":2,"y":0,"z":0},"name":"Den"}}"#,
            r#"{"level":1,"home":{"at":{"x":2,"y":0,"z":0},"name":""}}"#
        ]
    );
    bag_refuses("bag.stats.level = 0;", "T0311", "Bag.stats.level");
    bag_refuses("bag.stats = { home: { nmae: 'x' } };", "T0201", "Bag.stats.home has no field");
    bag_refuses("bag.stats.home.nmae;", "T0318", "at, name");
}

#[test]
fn a_map_keeps_its_keys_sorted_whatever_they_are() {
    let body = "for (const key of ['pear', '10', '__proto__', '', '9']) bag.items.set(key, { count: 1 });
        bag.items.set('pear', { count: 7 });
        console.log(bag.items.delete('9'), bag.items.delete('9'), bag.items.keys().join());
        console.log(bag.items.get('pear').count, bag.items.get('pear').note, bag.items.get('toString'));
        bag.items = new Map([['a', { count: 2 }]]);
        for (const [key, { count }] of bag.items) console.log(key, count, bag.items.size);";
    assert_eq!(bag(body, 1), ["true false ,10,__proto__,pear", "7 new undefined", "a 2 1"]);
    bag_refuses("bag.items.set('a', { count: 100 });", "T0203", r#"Bag.items["a"].count is 100"#);
    let sift = "bag.items = { a: {}, b: {} };
        bag.items = bag.items.entries().filter(([key]) => key > 'a');
        console.log(bag.items.keys());";
    assert_eq!(bag(sift, 1), [r#"["b"]"#]);
    bag_refuses("bag.items = ['ab'];", "T0202", "Bag.items");
    bag_refuses("bag.items.get(1);", "T0311", "a string");
    bag_refuses("bag.items.set('a', {}).get('a').count = 1;", "T0310", "read-only");
}

#[test]
fn the_order_in_which_a_map_is_filled_changes_no_hash() {
    let hash = |keys: &str| {
        let body = format!("for (const key of {keys}) world.resource(Bag).items.set(key, {{}});");
        Play::new(&format!("{BAG}\n{}", system("s", &body))).run(1).hash()
    };
    assert_eq!(hash("['a', 'b', 'c']"), hash("['c', 'a', 'b']"));
    assert_ne!(hash("['a', 'b', 'c']"), hash("['a', 'b', 'd']"));
}

#[test]
fn what_is_written_into_a_typed_array_lasts() {
    let body = "bag.grid[time.tick] += 200; bag.grid[time.tick] += 100;
        if (time.tick === 0) bag.heights = [0.5, 1]; else bag.heights[1] *= 2;
        console.log(bag.grid.join(), bag.heights.join(), bag.grid instanceof Uint8Array);";
    assert_eq!(bag(body, 2), ["44,0,0,0 0.5,1 true", "44,44,0,0 0.5,2 true"]);
}

#[test]
fn a_replaced_array_is_not_overwritten_by_the_one_before() {
    for replace in ["bag.grid = [];", "bag.grid = new Uint8Array(4);", "world.reset(Bag);"] {
        let body = format!("console.log(bag.grid.join()); bag.grid.fill(9); {replace}");
        assert_eq!(bag(&body, 2), ["0,0,0,0", "0,0,0,0"], "{replace}");
    }
}

#[test]
fn an_array_refuses_what_does_not_fit() {
    bag_refuses("bag.grid = [1, 256];", "T0202", "Bag.grid[1] is 256");
    bag_refuses("bag.grid = new Uint8Array(5);", "T0205", "4 items");
    bag_refuses(
        "bag.heights = [1, 2]; bag.heights[1] = NaN;",
        "T0202",
        "heights[1] is not a number",
    );
}

#[test]
fn a_refused_array_does_not_hide_what_the_system_threw() {
    let body = "const bag = world.resource(Bag); bag.heights = [1]; bag.heights[0] = NaN;\nthrow Error('mine');";
    let problems = Play::new(&format!("{BAG}\n{}", system("s", body))).run(1).problems();
    assert_one(&problems[..1], "T0310", 3, "mine");
    assert_one(&problems[1..], "T0202", 2, "heights[0]");
}

#[test]
fn showing_a_thrown_view_leaves_no_array_open_for_the_next_system() {
    let thrower = system("s", "world.spawn({}); throw world.resource(Bag);");
    let mut play = Play::new(&format!("{BAG}\n{thrower}\n{}", system("next", "")));
    assert_one(&play.run(2).problems(), "T0310", 2, "Uint8Array [0,0,0,0]");
}

#[test]
fn containers_survive_sweeps_and_snapshots() {
    // Each tick leaves 200 kB of garbage, so the arena is swept every few.
    let body = "const bag = world.resource(Bag);
        bag.heights = new Float32Array(50000).fill(time.tick);
        if (time.tick === 0) bag.stats.home.name = 'Den';
        bag.items.set(`key ${time.tick}`, { note: `note ${time.tick}` });
        if (bag.items.get('key 0').note !== 'note 0' || bag.stats.home.name !== 'Den') throw 1;";
    assert_restores(&format!("{BAG}\n{}", system("s", body)), 8, 12);
}

#[test]
fn a_changed_schema_keeps_what_still_has_a_name() {
    let fill = "const bag = world.resource(Bag);
        bag.stats = { level: 7, home: { name: 'Den' } };
        bag.items.set('rope', { count: 50, note: 'old' });
        bag.grid.set([1, 2, 3, 4]);";
    let mut play = Play::new(&format!("{BAG}\n{}", system("s", fill)));
    let changed = "defineResource('Bag', { grid: uint8Array({ length: 2 }), \
        items: map(record({ worn: bool(), note: text(), count: i32({ max: 9, default: 1 }) })), \
        stats: record({ home: record({ name: text(), floor: i32({ default: 3 }) }), level: f32() }) });";
    play.run(1).0.engine_mut().swap_scripts(compile(changed).unwrap());
    assert_eq!(
        play.run(1).0.engine().resources()["Bag"],
        json!({
            "grid": [1, 2],
            "items": { "rope": { "worn": false, "note": "old", "count": 1 } },
            "stats": { "home": { "name": "Den", "floor": 3 }, "level": 7 },
        })
    );
}

#[test]
fn a_declaration_that_cannot_be_stored_is_refused() {
    let deep = format!("{}i32(){}", "list(".repeat(10), ")".repeat(10));
    for (field, words) in [
        ("record({})", "has no fields"),
        ("list(record({ a: i32({ default: 5, max: 1 }) }))", "default is refused"),
        ("list(vec3({ worldPoint: true }))", "world point"),
        ("uint8Array({ length: 2 ** 21 })", "1048576"),
        ("uint8Array({ length: 3, min: 1 })", "zeros"),
        ("f32({ length: 1 })", "no option"),
        (&deep, "nested"),
    ] {
        let problems = compile(&format!("defineComponent('C', {{ it: {field} }});")).unwrap_err();
        assert_one(&problems, if words == "no option" { "T0307" } else { "T0207" }, 1, words);
    }
}

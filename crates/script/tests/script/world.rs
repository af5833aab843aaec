//! Spawning, finding, parents, levels, the origin, and what queries give.

use serde_json::json;
use trefoil_engine::{Engine, Game};

use crate::play::{Play, assert_restores, compile, game, printed, refused, system};

const ALL: &str = "const All = defineComponent('All', { f: f32(), i: i32(), b: bool(), v: vec2(), \
    q: quat(), c: color(), k: choice(['a', 'b']), t: text(), e: entity(), l: list(i32()) });";

#[test]
fn a_spawn_of_plain_words_equals_one_through_json() {
    let hash = |extra: &str| {
        let body = format!(
            "world.spawnPrefab('prefabs/lamp.prefab.json', {{ Transform: {{ position: [1, 0.1, 3] }}, \
             All: {{ f: 0.3, i: -4, b: true, v: {{ x: 1, y: 2 }}, q: [0, 1, 0, 0], c: '#f80', k: 'b', \
             t: 'hello', e: world.find('b'), {extra} }} }}, {{ name: 'Mine', parent: world.find('a') }});"
        );
        let mut play = Play::new(&format!("{ALL}\n{}", system("s", &body)));
        assert_eq!(play.run(3).problems(), []);
        play.hash()
    };
    // A list is not a plain word.
    assert_eq!(hash(""), hash("l: []"));
    assert_ne!(hash(""), hash("l: [1]"));
    refused(ALL, "world.spawn({ All: { q: [0, 0, 0, 0] } });", "T0202", "quaternion");
    refused(ALL, "world.spawn({ All: { v: [1, 2, 3] } });", "T0202", "two numbers");
    refused(ALL, "world.spawn({ Name: {} });", "T0206", "Name");
}

#[test]
fn each_copy_of_a_prefab_refers_to_its_own_entities() {
    let top = "const One = defineComponent('One', { to: record({ who: entity() }) });
        const Many = defineComponent('Many', { to: map(entity()) });";
    let body = "if (time.tick < 2) for (const path of ['one', 'many']) world.spawnPrefab(path);
        for (const [{ to }, id] of query(One)) console.log(world.parent(to.who) === id);
        for (const [{ to }, id] of query(Many)) console.log(world.parent(to.get('a')) === id);";
    let prefab = |components| json!([{ "id": "root", "components": components }, { "id": "kid", "parent": "root" }]);
    let prefabs = json!({
        "one": prefab(json!({ "One": { "to": { "who": "kid" } } })),
        "many": prefab(json!({ "Many": { "to": { "a": "kid" } } })),
    });
    let game = Game {
        prefabs: serde_json::from_value(prefabs).unwrap(),
        ..game(compile(&format!("{top}{}", system("s", body))).unwrap())
    };
    assert_eq!(Play::of(Engine::new(game, 0).unwrap()).run(3).console(), ["true"; 6]);
}

#[test]
fn a_parent_cannot_lie_below_its_child() {
    refused("", "world.setParent(world.find('a'), world.find('b'));", "T0210", "its own ancestor");
    let body = "const [a, floor] = [world.find('a'), world.find('floor')];
        world.setParent(a, floor); world.setParent(floor, a);";
    let problems = Play::new(&system("s", body)).run(1).problems();
    assert_eq!(problems.iter().map(|it| &*it.code).collect::<Vec<_>>(), ["T0210"]);
}

#[test]
fn a_level_takes_the_place_of_all_that_is_not_kept() {
    let top = "const Run = defineResource('Run', { points: i32() });";
    let body = "world.resource(Run).points += 1;
        if (time.tick === 0) {
            timers.start('old', 2 / 60);
            world.spawn({}, { name: 'Spawned' });
            world.loadLevel('scenes/cave.level.json', { keep: [world.find('a')] });
        }
        if (time.tick === 2) world.restartLevel();
        if (timers.fired('old')) console.log('a timer outlived its level');
        for (const { path } of events.read(LevelLoaded)) {
            const there = ['floor', 'b', 'bat', 'Spawned'].filter((it) => world.find(it) !== null);
            console.log(path, world.name(world.find('a')), there.join(), world.resource(Run).points);
        }";
    assert_eq!(
        printed(top, body, 5),
        [
            "scenes/main.level.json First floor,b 1",
            "scenes/cave.level.json First b,bat 2",
            "scenes/cave.level.json Other bat 4",
        ]
    );
    assert_restores(&format!("{top}{}", system("s", body)), 1, 5);
    refused("", "world.loadLevel('scenes/cav.level.json');", "T0311", "scenes/cave.level.json");
    refused("", "world.restartLevel({ kept: [] });", "T0311", "no option \"kept\"");
}

#[test]
fn a_new_level_answers_rays_in_its_first_tick() {
    let body = "const hit = engine.raycast({ origin: [9, 5, 0], direction: [0, -1, 0] });
        console.log(hit?.entity === world.find('floor'));
        world.restartLevel();";
    assert_eq!(printed("", body, 3), ["true"; 3]);
}

#[test]
fn a_shift_moves_roots_and_world_points_and_nothing_else() {
    let top = "const Aim = defineResource('Aim', { way: vec3(), to: record({ at: vec3({ worldPoint: true }) }) });";
    let body = "if (time.tick === 0) world.shiftOrigin([99.6, 0, 0]);
        const x = (id) => world.get(world.find(id), Transform).position.x;
        const { way, to } = world.resource(Aim);
        console.log(x('a'), x('b'), to.at.x, way.x, world.resource(Origin).x);";
    assert_eq!(printed(top, body, 2), ["1 0 0 0 0", "-99 0 -100 0 100"]);
    let bare =
        "if (time.tick === 0) world.spawn({}, { name: 'Group' }), world.shiftOrigin([5, 0, 0]);
        else console.log(world.pose(world.find('Group')).position.x);";
    assert_eq!(printed("", bare, 2), ["-5"]);
    refused("", "world.shiftOrigin([1e9, 0, 0]);", "T0311", "at once");
    refused("", "world.reset(Origin);", "T0311", "only by the engine");
}

#[test]
fn a_row_that_is_kept_for_the_next_turn_says_so() {
    for keep in [
        "let last; for (const [t] of query(Transform)) { last?.position.x; last = t; }",
        "let last; for (const [{ position }] of query(Transform)) { last?.x; last = position; }",
        "const all = []; for (const [t] of query(Transform)) { const p = t.position; all.push(p); all[0].x; }",
        "let best; for (const [t] of query(Transform).without(Health)) best = best?.at.y ? best : { at: t.position };",
    ] {
        refused("", keep, "T0315", "after its turn of the loop");
    }
    let found = "let found, top = 0;
        for (const [t] of query(Transform)) { top = t.position.y; if (top > 1) { found = t; break; } }
        console.log(found.position.y);";
    assert_eq!(printed("", found, 1), ["2"]);
}

#[test]
fn a_column_is_read_and_written_across_tables() {
    let body = "const all = query(Transform), positions = all.read(Transform, 'position');
        const byRow = [...all].flatMap(([t]) => t.position.toArray());
        console.log(positions.join() === byRow.join(), positions.length, all.without(Health).count);
        all.write(Transform, 'position', positions.map((it) => it + 1));";
    let by_rows = "for (const [t] of query(Transform)) t.position.addScalar(1);";
    let (mut columns, mut rows) = (Play::new(&system("s", body)), Play::new(&system("s", by_rows)));
    // A hash on the way shows whether the later writes mark their rows.
    for _ in 0..2 {
        assert_eq!(columns.run(1).hash(), rows.run(1).hash());
    }
    assert_eq!(columns.console(), ["true 9 2"; 2]);
}

#[test]
fn a_long_column_marks_every_row_that_it_writes() {
    // The gap puts some slots out of their order.
    let hashes = |work: &str| {
        let body = format!(
            "if (time.tick === 0) for (let n = 0; n < 150; n++) world.spawn({{ Transform: {{}} }});
            else if (time.tick === 1) world.destroy(query(Transform).ids()[70]);
            else {{ const all = query(Transform); {work} }}"
        );
        let mut play = Play::new(&system("s", &body));
        [(); 4].map(|()| play.run(1).hash())
    };
    assert_eq!(
        hashes("all.write(Transform, 'scale', all.read(Transform, 'scale').map((it) => it * 2));"),
        hashes("for (const [t] of all) t.scale.multiplyScalar(2);")
    );
}

#[test]
fn the_only_field_of_a_component_is_a_column_too() {
    let top = "const Age = defineComponent('Age', { years: i32() });";
    let body = "if (time.tick === 0) world.spawn({ Age: { years: -3 } }), world.spawn({ Age: { years: 4 }, Transform: {} });
        const ages = query(Age).read(Age, 'years');
        console.log(ages.join());
        query(Age).write(Age, 'years', ages.map((years) => 2 * years));";
    assert_eq!(printed(top, body, 3), ["", "4,-3", "8,-6"]);
}

#[test]
fn a_column_with_one_bad_number_is_not_written() {
    let write = "const all = query(Transform), it = all.read(Transform, 'scale').fill(5); it[4] = NaN; \
        all.write(Transform, 'scale', it);";
    refused("", write, "T0311", "Transform.scale cannot be NaN, at index 4");
    let mut play = Play::new(&system("s", write));
    assert_eq!(play.run(1).component("floor", "Transform")["scale"], json!([1, 1, 1]));
    refused("", "query(Transform).write(Transform, 'scale', [1]);", "T0311", "Float32Array of 9");
    let zeros =
        "query(Transform).write(Transform, 'rotation', new Float32Array(12).fill(1, 0, 4));";
    refused("", zeros, "T0311", "rotation cannot be 0, at index 4");
    refused("", "query(Transform).read(Health, 'max');", "T0311", "one of: Transform");
    refused("", "query(Transform).read(Transform, 'size');", "T0311", "position, rotation, scale");
}

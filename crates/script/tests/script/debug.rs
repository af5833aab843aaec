//! `debug` with no picture: it checks its arguments, and leaves no trace.

use crate::play::{Play, assert_one};

fn play(body: &str) -> Play {
    Play::new(&format!(
        "import {{ Vector3 }} from 'trefoil'; \
        defineSystem({{ id: 'a', run({{ debug, world, time }}) {{\n{body} }} }});"
    ))
}

#[test]
fn drawing_changes_neither_the_hash_nor_the_snapshot() {
    let mut quiet = play("");
    let mut drawing = play(
        "const at = world.get(world.find('a'), Transform).position;
        for (let i = 0; i < 500; i++) debug.line(at, [i, 0, 0], { color: '#f80', seconds: 1 });
        debug.arrow([0, 0, 0], { x: 1, y: 2, z: 3 });
        debug.ray(at, new Float32Array(3));
        debug.box(at, [1, 1, 1], { rotation: [0, 1, 0, 0] });
        debug.sphere(new Vector3(1, 2, 3), 2);
        debug.label(at, `tick ${time.tick}`);
        debug.label(world.find('a'), at);
        debug.label(world.find('nobody'), 'unseen');",
    );
    assert_eq!(drawing.run(5).problems(), []);
    assert_eq!(drawing.hash(), quiet.run(5).hash());
    assert_eq!(drawing.0.engine().world().snapshot(), quiet.0.engine().world().snapshot());
}

#[test]
fn a_bad_argument_is_refused_on_its_line() {
    for (call, words) in [
        ("debug.line([0, 0], [0, 0, 0])", "[x, y, z]"),
        ("debug.arrow([0, 0, 0], { x: 0, y: NaN, z: 0 })", "finite"),
        ("debug.ray([0, 0, 0])", "debug.ray cannot be undefined"),
        ("debug.sphere([0, 0, 0], -1)", "radius"),
        ("debug.sphere([0, 0, 0], 1, { color: 'red' })", "#rrggbb"),
        ("debug.sphere([0, 0, 0], 1, '#f00')", "some of: color, seconds"),
        ("debug.box([0, 0, 0], [1, 1, 1], { duration: 1 })", "\"duration\""),
        ("debug.label('floor', 'text')", "debug.label"),
    ] {
        assert_one(&play(call).run(1).problems(), "T0311", 2, words);
    }
}

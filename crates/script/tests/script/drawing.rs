//! Geometries and appearances, as scripts make them.

use crate::play::{Play, system};

const TRIANGLE: &str = "positions: [-1, 2, -1, 0, 2, 1, 1, 2, -1]";

#[test]
fn a_spawned_geometry_collides_and_follows_its_arrays() {
    let body = format!(
        "if (time.tick === 0) world.spawn(
           {{ Geometry: {{ {TRIANGLE} }}, Collider: {{ shape: 'mesh' }}, Appearance: {{ opacity: 0.5 }} }},
           {{ name: 'Roof' }});
         if (time.tick < 2) return;
         console.log(engine.raycast({{ origin: [0, 5, 0], direction: [0, -1, 0] }}).distance);
         world.get(world.find('Roof'), Geometry).positions = [-1, 4, -1, 0, 4, 1, 1, 4, -1];"
    );
    let text = format!("import {{ Geometry }} from 'trefoil'; {}", system("roof", &body));
    assert_eq!(Play::new(&text).run(4).console(), ["3", "1"]);
}

#[test]
fn faulty_arrays_get_one_diagnostic_that_names_the_entity() {
    for (code, words, fields) in [
        ("T0820", "4 numbers in positions", "positions: [0, 0, 0, 1]".to_owned()),
        ("T0820", "2 vertices", "positions: [0, 0, 0, 1, 0, 0]".to_owned()),
        ("T0820", "2 indices", format!("{TRIANGLE}, indices: [0, 1]")),
        ("T0820", "3 numbers in normals", format!("{TRIANGLE}, normals: [0, 1, 0]")),
        ("T0820", "1 numbers in colors", format!("{TRIANGLE}, colors: [1]")),
        ("T0821", "3 at indices[2]", format!("{TRIANGLE}, indices: [0, 1, 3]")),
        ("T0821", "-1 at indices[0]", format!("{TRIANGLE}, indices: [-1, 1, 2]")),
        ("T0822", "positions[1]", "positions: [0, 1e30, 0]".to_owned()),
        ("T0823", "area", format!("{TRIANGLE}, indices: [0, 1, 1]")),
    ] {
        let body = format!(
            "if (time.tick === 0) world.spawn(
               {{ Geometry: {{ {fields} }}, Collider: {{ shape: 'mesh' }} }});"
        );
        let problems = Play::new(&system("roof", &body)).run(3).problems();
        let [problem] = &problems[..] else { panic!("{fields}: {problems:?}") };
        assert_eq!(&*problem.code, code, "{fields}");
        let entity = &problem.subject.as_ref().unwrap().entity;
        assert!(problem.cause.contains(words) && problem.cause.contains(entity), "{problem:?}");
    }
}

#[test]
fn a_geometry_with_no_arrays_yet_is_no_fault() {
    let body = "world.spawn({ Geometry: {}, Collider: { shape: 'hull' } });";
    assert_eq!(Play::new(&system("blank", body)).run(3).problems(), []);
}

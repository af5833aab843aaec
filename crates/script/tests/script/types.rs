//! The generated declarations, as the TypeScript compiler reads them.

use std::fs;
use std::process::Command;

use crate::api::BOB;
use crate::play::{checkout, compile_files};

const USES: &str = r#"import { choice, Damaged, defineResource, defineSystem, Health, list, Name, Transform, vec3 } from "trefoil";
import { Bob } from "./bob";

const Route = defineResource("Route", { stops: list(vec3()), pace: choice(["walk", "run"]) });

defineSystem({
  id: "uses",
  run({ query, world, events, engine }) {
    const route = world.resource(Route);
    for (const [transform, , id] of query(Transform, Bob)) {
      route.stops = [...route.stops, transform.position];
      transform.position = transform.scale;
      transform.position.copy([0, 1, 0]);
      transform.rotation.setYaw(1);
      world.add(id, Health, { current: 1 });
    }
    world.spawn({ Bob: { height: 1 }, Transform: { position: [0, 1, 0] } });
    world.destroy(world.find("a"));
    world.add(null, Health);
    world.remove(null, Health);
    world.spawn({ Transform: { position: world.pose(null)?.forward } });
    for (const { amount } of events.read(Damaged)) console.log(amount.toFixed(1));
    console.log(engine.raycast({ origin: [0, 1, 0], direction: [0, -1, 0] })?.point.y);

    // @ts-expect-error
    route.pace = "fly";
    // @ts-expect-error
    world.spawn({ Bob: { heigth: 1 } });
    // @ts-expect-error
    world.get(null, Name)!.id = "";
    // @ts-expect-error
    query(Route);
  },
});
"#;

#[test]
fn a_project_type_checks_with_no_node_modules() {
    let files = [("scripts/bob.ts", BOB), ("scripts/uses.ts", USES)];
    let registry = trefoil_engine::registry(&compile_files(&files).unwrap().schemas).unwrap();
    let project = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = project.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write("tsconfig.json", r#"{ "extends": "./.trefoil/types/tsconfig.json" }"#);
    files.iter().for_each(|(path, text)| write(path, text));
    for (name, text) in trefoil_script::types(&registry) {
        write(&format!(".trefoil/types/{name}"), &text);
    }
    let tsc = checkout().join("node_modules/typescript/bin/tsc");
    let output = Command::new("node").arg(tsc).current_dir(project.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

//! The generated declarations, as the TypeScript compiler reads them.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use trefoil_core::Schema;

use crate::api::BOB;
use crate::play::{checkout, compile_files};

const USES: &str = r#"import { choice, Damaged, defineResource, defineSystem, Health, list, Name, Quaternion, Transform, vec3, Vector3 } from "trefoil";
import { Bob } from "./bob";
// @ts-expect-error
import { Mesh } from "three";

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
      transform.position = new Vector3().copy(transform.scale).applyQuaternion(transform.rotation);
      transform.rotation = new Quaternion().lookAlong(transform.position.normalize());
      world.add(id, Health, { current: 1 });
    }
    world.spawn({ Bob: { height: 1 }, Transform: { position: [0, 1, 0] } });
    console.assert(route.pace === "walk", "too fast");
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
    // @ts-expect-error
    new Vector3().add(1);
    // @ts-expect-error
    type Page = Document;
  },
});
"#;

const VIEW: &str = r#"import { Mesh } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { color, time } from "three/tsl";
import { MeshBasicNodeMaterial } from "three/webgpu";
import type {} from "trefoil/view";
import { Bob } from "../bob";

const material = new MeshBasicNodeMaterial({ colorNode: color("red").mul(time.sin()) });
const mesh = new Mesh(new RoundedBoxGeometry(1, 1, 1), material);
document.title = Bob.name;
console.table(mesh.position);

// @ts-expect-error
new RoundedBoxGeometry("wide");
// @ts-expect-error
time.sine();
"#;

/// A project of these scripts, with the types that `trefoil check` writes and no `node_modules`.
fn project(files: &[(&str, &str)]) -> TempDir {
    let mut simulation = files.to_vec();
    simulation.retain(|(path, _)| !path.starts_with("scripts/view/"));
    project_of(files, &compile_files(&simulation).unwrap().schemas)
}

/// The same for scripts that are not compiled, and are taken to declare `schemas`.
pub fn project_of(files: &[(&str, &str)], schemas: &[Schema]) -> TempDir {
    let project = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = project.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write("tsconfig.json", r#"{ "extends": "./.trefoil/types/tsconfig.json" }"#);
    write("scripts/view/tsconfig.json", r#"{ "extends": "../../.trefoil/types/view.json" }"#);
    files.iter().for_each(|(path, text)| write(path, text));
    for (name, text) in trefoil_script::types(&trefoil_engine::registry(schemas).unwrap()) {
        write(&format!(".trefoil/types/{name}"), &text);
    }
    let pack = fs::read_to_string(checkout().join("target/web/three.types")).unwrap();
    for file in pack.split_terminator('\0').collect::<Vec<_>>().chunks(2) {
        write(&format!(".trefoil/types/three/{}", file[0]), file[1]);
    }
    project
}

/// What `tsc` prints in `dir`.
pub fn tsc(dir: &Path, options: &[&str]) -> String {
    let tsc = checkout().join("node_modules/typescript/bin/tsc");
    let output = Command::new("node").arg(tsc).args(options).current_dir(dir).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_project_type_checks_with_no_node_modules() {
    let project =
        project(&[("scripts/bob.ts", BOB), ("scripts/uses.ts", USES), ("scripts/view/a.ts", VIEW)]);
    assert_eq!(tsc(project.path(), &[]), "");
    assert_eq!(tsc(project.path(), &["--project", "scripts/view"]), "");
}

/// A project's own configuration passes over mistakes in declarations, such as a name used twice.
#[test]
fn the_generated_declarations_are_sound() {
    let project = project(&[("scripts/bob.ts", BOB)]);
    let report = tsc(project.path(), &["--project", "scripts/view", "--skipLibCheck", "false"]);
    let is_ours = |line: &&str| !line.starts_with(' ') && !line.contains("types/three/");
    assert_eq!(report.lines().filter(is_ours).collect::<Vec<_>>(), [""; 0]);
}

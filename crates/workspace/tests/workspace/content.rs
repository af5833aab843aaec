//! What the editor does to several files at once: each is one change, which undo takes back whole.

use std::collections::BTreeMap;
use std::fs;

use serde_json::json;
use trefoil_document::Overrides;
use trefoil_workspace::{
    Caller, Home, Import, Outcome, Refusal, Status, Workspace, describe_asset, likeness,
};

use crate::{LEVEL, Project, prop, scene};

const SHIP: &str = "assets/ship/ship.gltf";
const PREFAB: &str = "prefabs/ship.prefab.json";

struct Desk {
    workspace: Workspace,
    project: Project,
}

impl Desk {
    /// A level with a ship, and a flag on it.
    fn new() -> Self {
        let mut ship = prop(SHIP);
        ship["id"] = "ship".into();
        let project = Project::new(&[ship, json!({ "id": "flag", "parent": "ship" })]);
        project.model(SHIP, 2.0);
        project.write("assets/ship/ship.gltf.import.json", r#"{ "kind": "Import", "version": 1 }"#);
        let home = Home::under(&project.outside.path().join("state"), &project.dir).unwrap();
        Self {
            workspace: Workspace::open(home.claim().unwrap().unwrap(), "".into()).unwrap(),
            project,
        }
    }

    /// Writes a file as another program would.
    fn write(&mut self, path: &str, text: String) {
        self.project.write(path, text);
        self.workspace.refresh_all();
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let read = |path: &str| (path.to_owned(), fs::read(self.project.dir.join(path)).unwrap());
        self.workspace.files().map(read).collect()
    }

    /// Checks that `work` is one change that undo and redo restore, and gives the files it touched.
    fn step(&mut self, work: impl FnOnce(&mut Workspace, &Caller) -> Outcome) -> Vec<String> {
        let (caller, before) = (Caller::new("test", None), self.files());
        let outcome = work(&mut self.workspace, &caller);
        assert_eq!(outcome.status, Status::Done);
        let after = self.files();
        self.workspace.undo(&caller, None, 1).unwrap();
        assert_eq!(self.files(), before);
        self.workspace.redo(&caller, None, 1).unwrap();
        assert_eq!(self.files(), after);
        outcome.entry.files.iter().map(|it| format!("{} {}", it.verb(), it.path)).collect()
    }

    fn make(&mut self, scene: &str, entity: &str, path: &str) -> Result<Outcome, Refusal> {
        let caller = Caller::new("test", None);
        Ok(self.workspace.make_prefab(&caller, scene, &[entity.to_owned()], path)?.1)
    }
}

#[test]
fn making_applying_and_unpacking_are_one_change_each() {
    let mut desk = Desk::new();
    let ship = ["ship".to_owned()];
    let made = desk.step(|it, caller| it.make_prefab(caller, LEVEL, &ship, PREFAB).unwrap().1);
    assert_eq!(made, [format!("created {PREFAB}"), format!("changed {LEVEL}")]);

    let overrides = json!({ "flag": { "Shape": { "color": "#ff0000" } } });
    desk.write(
        LEVEL,
        scene("Level", &[json!({ "id": "ship", "prefab": PREFAB, "overrides": overrides })]),
    );
    let which = Overrides { entity: "ship", component: None, field: None };
    let applied = desk.step(|it, caller| it.apply_overrides(caller, LEVEL, which).unwrap());
    assert_eq!(applied, [format!("changed {PREFAB}"), format!("changed {LEVEL}")]);
    assert!(!desk.project.read(LEVEL).contains("#ff0000"));
    let again = desk.workspace.apply_overrides(&Caller::new("test", None), LEVEL, which);
    assert_eq!(again.unwrap().status, Status::Unchanged);

    let unpacked = desk.step(|it, caller| it.unpack_prefab(caller, LEVEL, "ship").unwrap());
    assert_eq!(unpacked, [format!("changed {LEVEL}")]);
    assert!(desk.project.read(LEVEL).contains("#ff0000"));
}

#[test]
fn no_prefab_is_made_over_a_file_or_at_the_cost_of_another() {
    let mut desk = Desk::new();
    desk.make(LEVEL, "ship", PREFAB).unwrap();
    let mast = json!({ "id": "mast", "parent": "hull" });
    let flag = json!({ "id": "flag", "parent": "mast" });
    desk.write(PREFAB, scene("Prefab", &[json!({ "id": "hull" }), mast, flag]));
    let user = json!({ "id": "ship", "prefab": PREFAB, "overrides": { "flag": { "Shape": {} } } });
    desk.write(LEVEL, scene("Level", &[user]));
    let before = desk.files();
    for (scene, entity, path, code) in [
        (LEVEL, "ship", PREFAB, "T0465"),
        (LEVEL, "ship", "prefabs/ship.json", "T0106"),
        (LEVEL, "ship", "../out.prefab.json", "T0752"),
        // The level overrides the flag, which would become "mast/flag".
        (PREFAB, "mast", "prefabs/mast.prefab.json", "T0112"),
    ] {
        let refusal = desk.make(scene, entity, path).unwrap_err();
        assert!(refusal.has(code), "{refusal:?}");
    }
    assert_eq!(desk.files(), before);
}

#[test]
fn no_prefab_is_made_while_references_in_the_scripts_components_cannot_be_told() {
    let mut desk = Desk::new();
    desk.write("scripts/a.ts", "const = ;".to_owned());
    let before = desk.files();
    let refusal = desk.make(LEVEL, "ship", PREFAB).unwrap_err();
    assert_eq!(refusal[0].file.as_deref(), Some("scripts/a.ts"), "{refusal:?}");
    assert_eq!(desk.files(), before);
}

#[test]
fn a_move_takes_a_model_s_own_files_and_rewrites_its_references() {
    let mut desk = Desk::new();
    let touched = desk.step(|it, caller| it.move_file(caller, SHIP, "assets/fleet/").unwrap().1);
    assert_eq!(touched.len(), 7, "{touched:?}");
    assert!(desk.project.read(LEVEL).contains("assets/fleet/ship.gltf"));
    assert!(desk.project.build().game.is_some());
    desk.project.write("assets/fleet/.DS_Store", "");
    desk.step(|it, caller| it.move_file(caller, "assets/fleet", "assets/navy").unwrap().1);
    assert!(desk.project.read(LEVEL).contains("assets/navy/ship.gltf"));
    let outside = desk.workspace.move_file(&Caller::new("test", None), "assets/navy", "../navy");
    assert!(outside.unwrap_err().has("T0752"));
}

#[test]
fn a_deletion_says_what_uses_a_file_and_spares_what_others_need() {
    let mut desk = Desk::new();
    let paths = [SHIP.to_owned()];
    let plan = desk.workspace.plan_deletion(&paths).unwrap();
    assert_eq!(plan.files, ["assets/ship/shape.bin", SHIP, "assets/ship/ship.gltf.import.json"]);
    assert_eq!(Vec::from_iter(plan.used_by.iter().map(|it| &it.from)), [LEVEL]);

    desk.write("assets/ship/twin.gltf", desk.project.read(SHIP));
    let touched = desk.step(|it, caller| it.delete_files(caller, &paths).unwrap());
    assert_eq!(touched, [format!("deleted {SHIP}"), format!("deleted {SHIP}.import.json")]);
    for (path, code) in [("scenes", "T1542"), ("project.json", "T1542"), ("nothing", "T0117")] {
        assert!(desk.workspace.plan_deletion(&[path.to_owned()]).unwrap_err().has(code), "{path}");
    }
    assert!(desk.workspace.plan_deletion(&[String::new()]).is_err());
}

#[test]
fn a_deletion_names_a_user_that_is_broken_and_takes_no_document_for_a_sidecar() {
    let mut desk = Desk::new();
    desk.write(LEVEL, desk.project.read(LEVEL) + " oops");
    desk.write(SHIP, desk.project.read(SHIP).replace("shape.bin", "../../project.json"));
    let plan = desk.workspace.plan_deletion(&[SHIP.to_owned()]).unwrap();
    assert_eq!(plan.files, [SHIP, "assets/ship/ship.gltf.import.json"]);
    assert_eq!(Vec::from_iter(plan.used_by.iter().map(|it| &it.from)), [LEVEL]);
}

#[test]
fn a_model_is_described_however_its_accents_are_composed_and_only_a_model_has_settings() {
    let mut desk = Desk::new();
    desk.project.model("assets/cafe\u{301}.gltf", 1.0);
    let listed = "assets/caf\u{e9}.gltf";
    assert_eq!(describe_asset(&desk.project.dir, listed).unwrap().0.path, listed);
    let caller = Caller::new("test", None);
    let done = desk.workspace.edit_import_settings(&caller, LEVEL, "Set", |_| Ok(()));
    assert!(done.unwrap_err().has("T0464"));
}

#[test]
fn a_folder_is_imported_as_one_change_without_what_fails() {
    let mut desk = Desk::new();
    desk.project.model("../kit/wall.gltf", 3.0);
    desk.project.write("../kit/broken.glb", "no model");
    let sources = vec![desk.project.outside.path().join("kit")];
    let how = Import { sources, accept: vec!["collider".to_owned()], ..Import::default() };
    let dry = Import { dry_run: true, ..how.clone() };
    let (plan, outcome) = desk.workspace.import_all(&Caller::new("test", None), "", &dry).unwrap();
    assert_eq!((plan.assets.len(), plan.failures.len(), outcome.is_none()), (1, 1, true));
    assert!(!desk.project.dir.join("assets/kit").exists());

    let touched = desk.step(|it, caller| it.import_all(caller, "Import", &how).unwrap().1.unwrap());
    assert_eq!(touched.len(), 4, "{touched:?}");
    assert!(touched.contains(&"created prefabs/kit/wall.prefab.json".to_owned()));
}

#[test]
fn a_prefab_s_likeness_follows_the_settings_of_its_model() {
    let mut desk = Desk::new();
    desk.make(LEVEL, "ship", PREFAB).unwrap();
    let first = likeness(&desk.project.dir, "", PREFAB).unwrap();
    assert_eq!(
        (first.entities.len(), first.hash),
        (2, likeness(&desk.project.dir, "", PREFAB).unwrap().hash)
    );
    desk.write(
        "assets/import.json",
        json!({ "kind": "Import", "version": 1, "scale": 3 }).to_string(),
    );
    assert_ne!(likeness(&desk.project.dir, "", PREFAB).unwrap().hash, first.hash);
    assert_eq!(describe_asset(&desk.project.dir, SHIP).unwrap().1.unwrap().scale, 3.0);
    assert!(likeness(&desk.project.dir, "", "assets/none.glb").unwrap_err().has("T0117"));
}

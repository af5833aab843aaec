//! Provenance: credits, notices, and what may not be published.

use std::fs;

use serde_json::json;
use trefoil_publish::Form;
use trefoil_workspace::{Import, import, plan_move};

use crate::*;

fn picture(project: &Project, path: &str) {
    project.write(path, "");
    image::RgbaImage::from_pixel(2, 2, image::Rgba([9; 4])).save(project.dir.join(path)).unwrap();
}

/// A wall with a texture, a sprite that a script names, and a picture that nothing uses.
fn town() -> Project {
    let project = Project::with_models(&["assets/town/wall.obj"]);
    let wall = "mtllib wall.mtl\nusemtl brick\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    project.write("assets/town/wall.obj", wall);
    project.write("assets/town/wall.mtl", "newmtl brick\nmap_Kd brick.png\n");
    project.write("scripts/main.ts", system("console.log(\"assets/heart.png\");"));
    for path in ["assets/town/brick.png", "assets/heart.png", "assets/unused.png"] {
        picture(&project, path);
    }
    project
}

#[test]
fn provenance_is_laid_by_folder_pattern_and_file_and_cooks_nothing_again() {
    let project = town();
    let bare = project.prepare(Form::Data).diagnostics;
    let cause = "No licence is given for assets/heart.png, assets/town/wall.obj.";
    assert_eq!(with_code(&bare, "T1602").cause, cause);
    let cached = || fs::read_dir(project.dir.join(".trefoil/cache")).unwrap().count();
    let before = cached();

    let patterns = json!({ "*.png": { "author": "Bo" } });
    project.settle(
        "assets/import.json",
        json!({ "licence": "CC-BY-4.0", "author": "Ada", "files": patterns }),
    );
    project.settle(
        "assets/heart.png.import.json",
        json!({ "source": "Hearts", "licence": "CC0-1.0" }),
    );
    let prepared = project.prepare(Form::Site);
    assert!(prepared.diagnostics.iter().all(|it| *it.code != *"T1602") && cached() == before);
    let site = prepared.site.unwrap();
    let credit = |assets: &[&str], source, author, licence| json!({ "assets": assets, "source": source, "author": author, "licence": licence });
    let credits = [
        credit(&["assets/town/wall.mtl", "assets/town/wall.obj"], "", "Ada", "CC-BY-4.0"),
        credit(&["assets/town/brick.png"], "", "Bo", "CC-BY-4.0"),
        credit(&["assets/heart.png"], "Hearts", "Bo", "CC0-1.0"),
    ];
    assert_eq!(json!(game(&site).credits), json!(credits));
    let notices = text(&site, "third-party-notices.txt");
    for words in [
        "Source: Hearts",
        "three.js authors",
        "rapier3d",
        "Apache License",
        "The Trefoil contributors",
    ] {
        assert!(notices.contains(words), "{words}");
    }
    assert!(!notices.contains("Basis Universal") && !notices.contains("oxc"));
}

#[test]
fn an_asset_that_is_not_redistributable_stops_publishing_and_its_users_are_named() {
    let project = town();
    let barred = json!({ "redistributable": false, "licence": "Store" });
    project.settle("assets/unused.png.import.json", barred.clone());
    project.site(Form::Data);

    picture(&project, "assets/atlas.png");
    project.settle("assets/town/import.json", json!({ "atlas": "assets/atlas.png" }));
    project.settle("assets/import.json", json!({ "files": { "*.png": barred } }));
    let prepared = project.prepare(Form::Data);
    let errors = Vec::from_iter(prepared.diagnostics.iter().filter(|it| it.is_error()));
    let places =
        Vec::from_iter(errors.iter().map(|it| (&*it.code, it.file.as_deref().unwrap(), it.line)));
    let in_level = ("T1601", LEVEL, Some(2));
    assert_eq!(places, [in_level, ("T1601", "scripts/main.ts", Some(3)), in_level]);
    let cause = "\"assets/town/brick.png\" is marked as not redistributable (its licence is \"Store\"). \
                 It is a part of assets/town/wall.obj. It is used by scenes/main.level.json:2.";
    assert!(prepared.site.is_none() && errors[2].cause == cause, "{}", errors[2].cause);
}

#[test]
fn a_mistake_in_provenance_is_an_error() {
    let project = town();
    for (settings, remedy) in [
        (json!({ "license": "MIT" }), "Did you mean \"licence\"?"),
        (json!({ "redistributable": "no" }), "Write it as true or false."),
    ] {
        project.settle("assets/heart.png.import.json", settings);
        let prepared = project.prepare(Form::Data);
        assert!(prepared.site.is_none());
        assert_eq!(prepared.diagnostics[0].remedy, remedy);
    }
}

#[test]
fn an_import_gives_an_image_its_provenance_and_a_move_warns_of_losing_it() {
    let project = town();
    let set = json!({ "redistributable": false, "scale": 2 }).as_object().unwrap().clone();
    let sources = vec![project.dir.join("assets/heart.png"), project.dir.join("assets/town")];
    let request = Import { sources, project: Some(project.dir.clone()), set, ..Import::default() };
    import(&request, &|_| {}).unwrap();
    let own = fs::read_to_string(project.dir.join("assets/heart.png.import.json")).unwrap();
    assert!(own.contains("\"redistributable\": false") && !own.contains("scale"), "{own}");

    let warnings = |from: &str| {
        let moved = plan_move(&project.dir, from, "assets/elsewhere/", true).unwrap();
        moved.warnings.iter().filter(|it| it.cause.contains("redistributable")).count()
    };
    assert_eq!((warnings("assets/heart.png"), warnings("assets/town/wall.obj") > 0), (0, true));
}

/// The files that stop the project from being published.
fn barred(project: &Project) -> Vec<String> {
    let origins = project.prepare(Form::Data).origins.into_iter();
    origins.filter(|it| !it.1.provenance.redistributable).map(|it| it.0).collect()
}

#[test]
fn a_bar_follows_a_texture_that_is_moved_or_copied_with_its_model() {
    for is_shared in [false, true] {
        let project = town();
        project.settle("assets/town/brick.png.import.json", json!({ "redistributable": false }));
        if is_shared {
            project.write("scripts/main.ts", system("console.log(\"assets/town/brick.png\");"));
        }
        let moved = plan_move(&project.dir, "assets/town/wall.obj", "assets/city/", false).unwrap();
        moved.change.apply(&project.dir).unwrap();
        let both = ["assets/city/brick.png", "assets/town/brick.png"];
        assert_eq!(barred(&project), both[..1 + usize::from(is_shared)]);
        assert_eq!(project.dir.join("assets/town/brick.png.import.json").exists(), is_shared);
    }
}

#[test]
fn a_bar_follows_a_texture_that_is_imported_with_its_model_or_its_folder() {
    let pack = town();
    pack.settle("assets/town/brick.png.import.json", json!({ "redistributable": false }));
    for (source, folder) in [("assets/town/wall.obj", "assets"), ("assets/town", "assets/town")] {
        let project = Project::with_models(&[&format!("{folder}/wall.obj")]);
        let (sources, dir) = (vec![pack.dir.join(source)], Some(project.dir.clone()));
        import(&Import { sources, project: dir, ..Import::default() }, &|_| {}).unwrap();
        assert_eq!(barred(&project), [format!("{folder}/brick.png")]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_get_round_a_bar() {
    let project = town();
    project.settle("assets/import.json", json!({ "licence": "CC0-1.0" }));
    project.settle("assets/unused.png.import.json", json!({ "redistributable": false }));
    let link = project.dir.join("assets/heart.png");
    fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink("unused.png", link).unwrap();
    let diagnostics = project.prepare(Form::Data).diagnostics;
    let cause = &with_code(&diagnostics, "T1601").cause;
    assert!(cause.starts_with("\"assets/heart.png\" leads to \"assets/unused.png\""), "{cause}");
}

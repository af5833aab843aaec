//! A folder that is published to loses nothing but the earlier publication.

use std::fs;
use std::path::Path;

use serde_json::json;
use trefoil_publish::{Archive, Changes, Destination, Form};
use trefoil_workspace::Folder;

use crate::*;

fn publish(project: &Project, form: Form, out: &Path) -> Result<Changes, Diagnostic> {
    Destination::claim(&project.dir, out)?.write(&project.site(form))
}

#[test]
fn what_is_not_a_publication_is_refused() {
    let project = Project::with_models(&[]);
    put(&project.beside("letters/dear.txt"), "Dear");
    put(&project.beside("app/manifest.json"), r#"{ "name": "An app", "files": [] }"#);
    let inside = [
        "",
        "..",
        "new/../..",
        "scenes",
        "prefabs",
        "scenes/new",
        "assets/site",
        "UI",
        "project.json",
    ];
    let outs = inside.map(|path| project.dir.join(path));
    for out in outs.iter().chain(&["letters", "app"].map(|name| project.beside(name))) {
        let refusal = Destination::claim(&project.dir, out).err();
        assert_eq!(refusal.map(|it| it.code).as_deref(), Some("T1603"), "{}", out.display());
    }
    assert!(Archive::claim(&project.dir.join("project.json")).is_err());
}

#[test]
fn publishing_again_changes_only_what_differs_and_keeps_what_is_not_its_own() {
    let (project, kept) =
        (Project::small(), [".git/HEAD", "CNAME", "assets/banner.png", "about.html"]);
    let out = project.beside("site");
    kept[..2].iter().for_each(|path| put(&out.join(path), "mine"));
    let first = publish(&project, Form::Pwa, &out).unwrap();
    assert_eq!((first.written, first.removed), (project.site(Form::Pwa).files().count(), 0));
    kept[2..].iter().for_each(|path| put(&out.join(path), "mine"));
    let again = publish(&project, Form::Pwa, &out).unwrap();
    assert_eq!((again.written, again.removed), (0, 0));

    publish(&project, Form::Data, &out).unwrap();
    assert!(["index.html", "trefoil-worker.js", "code"].iter().all(|it| !out.join(it).exists()));
    assert!(kept.iter().all(|path| fs::read(out.join(path)).unwrap() == b"mine"));

    put(&out.join("index.html"), "my app");
    assert_eq!(&*publish(&project, Form::Site, &out).unwrap_err().code, "T1603");
    assert!(fs::read(out.join("index.html")).unwrap() == b"my app" && !out.join("code").exists());
}

#[test]
fn only_the_zip_of_a_publication_is_replaced() {
    let project = Project::with_models(&[]);
    let (file, site) = (project.beside("a.zip"), project.site(Form::Data));
    Archive::claim(&file).unwrap().write(&site, &project.dir, &mut Vec::new()).unwrap();
    assert!(Archive::claim(&file).is_ok());

    let mut other = zip::ZipWriter::new(fs::File::create(&file).unwrap());
    other.start_file("manifest.json", zip::write::SimpleFileOptions::default()).unwrap();
    other.finish().unwrap();
    put(&project.beside("b.zip"), "no zip at all");
    for file in [file, project.beside("b.zip")] {
        assert_eq!(Archive::claim(&file).err().map(|it| it.code).as_deref(), Some("T1603"));
    }
}

#[test]
fn the_files_of_a_publication_that_was_cut_short_are_removed_by_the_next() {
    // The one stops it before the new manifest is written, and the other after.
    for obstacle in ["manifest.json", "index.html"] {
        let project = Project::with_models(&[]);
        let out = project.beside("site");
        let change = |number: u32| project.write("scripts/main.ts", system(&format!("{number};")));
        publish(&project, Form::Site, &out).unwrap();
        change(1);
        let (destination, file) = (Destination::claim(&project.dir, &out), out.join(obstacle));
        fs::remove_file(&file).and_then(|()| fs::create_dir(&file)).unwrap();
        let cut = destination.unwrap().write(&project.site(Form::Site));
        assert_eq!(&*cut.unwrap_err().code, "T1604");

        fs::remove_dir(file).unwrap();
        change(2);
        publish(&project, Form::Site, &out).unwrap();
        assert_eq!(fs::read_dir(out.join("data")).unwrap().count(), 1, "{obstacle}");
        assert!(!out.join(".trefoil-unfinished").exists());
    }
}

#[test]
fn a_manifest_cannot_have_other_files_deleted() {
    let project = Project::with_models(&[]);
    let (out, hashed) = (project.beside("site"), "assets/0123456789abcdef");
    let victims = ["site/.git/HEAD", "site/assets/hero.glb", "site/notes.txt", "secret.txt"];
    victims.iter().for_each(|path| put(&project.beside(path), "mine"));
    fs::create_dir(out.join(hashed)).unwrap();
    let absolute = project.beside("secret.txt").display().to_string();
    let escape = format!("{hashed}/../../../secret.txt");
    let listed = [".git/HEAD", "assets/hero.glb", "notes.txt", "../secret.txt", &absolute, &escape];
    let files = listed.map(|path| json!({ "path": path }));
    put(&out.join("manifest.json"), json!({ "kind": "Publication", "files": files }).to_string());
    assert_eq!(publish(&project, Form::Data, &out).unwrap().removed, 0);
    assert!(victims.iter().all(|path| project.beside(path).exists()));
}

#[cfg(unix)]
#[test]
fn no_link_is_followed() {
    let project = Project::with_models(&[]);
    let (out, elsewhere) = (project.beside("site"), project.beside("elsewhere"));
    publish(&project, Form::Data, &out).unwrap();
    fs::rename(out.join("data"), &elsewhere).unwrap();
    std::os::unix::fs::symlink(&elsewhere, out.join("data")).unwrap();
    project.write("scripts/main.ts", system(""));
    assert_eq!(&*publish(&project, Form::Data, &out).unwrap_err().code, "T1603");
    assert_eq!(fs::read_dir(elsewhere).unwrap().count(), 1);
}

#[test]
fn a_publication_inside_the_project_is_no_part_of_it() {
    let project = Project::small();
    let files = || Folder::project(&project.dir).unwrap().files("");
    let before = files();
    publish(&project, Form::Site, &project.dir.join("build/web")).unwrap();
    assert_eq!(files(), before);
}

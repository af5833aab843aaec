//! What makes a cached model stale, and what the cache forgets.

use std::fs::{self, File};

use crate::{Project, prop};

fn cached(project: &Project, extension: &str) -> usize {
    let files = fs::read_dir(project.dir.join(".trefoil/cache")).unwrap().flatten();
    files.filter(|file| file.path().extension().unwrap() == extension).count()
}

#[test]
fn a_change_that_keeps_the_size_and_the_date_is_seen_and_so_are_settings() {
    let project = Project::new(&[prop("assets/a.gltf")]);
    let width = || project.build().game.unwrap().models["assets/a.gltf"].max.x;
    project.model("assets/a.gltf", 1.0);
    assert_eq!(width(), 1.0);
    let buffer = project.dir.join("assets/shape.bin");
    let date = fs::metadata(&buffer).unwrap().modified().unwrap();
    project.model("assets/a.gltf", 2.0);
    File::options().write(true).open(buffer).unwrap().set_modified(date).unwrap();
    assert_eq!(width(), 2.0);
    project.write("assets/import.json", r#"{ "kind": "Import", "version": 1, "scale": 4 }"#);
    assert_eq!(width(), 8.0);
}

#[test]
fn a_file_that_was_sought_in_vain_counts_when_it_appears() {
    let project = Project::new(&[prop("assets/a.obj")]);
    project.write("assets/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n");
    let hash = || project.build().game.unwrap().models["assets/a.obj"].hash;
    let plain = hash();
    project.write("assets/a.mtl", "newmtl red\nKd 1 0 0\n");
    assert_ne!(hash(), plain);
}

#[test]
fn old_results_and_those_of_deleted_files_are_dropped() {
    let project = Project::new(&[prop("assets/a.gltf")]);
    project.model("assets/a.gltf", 1.0);
    for scale in 1..=5 {
        let settings = format!(r#"{{ "kind": "Import", "version": 1, "scale": {scale} }}"#);
        project.write("assets/import.json", settings);
        project.build();
    }
    assert_eq!((cached(&project, "entry"), cached(&project, "glb")), (3, 3));

    fs::rename(project.dir.join("assets/a.gltf"), project.dir.join("assets/b.gltf")).unwrap();
    project.write(crate::LEVEL, crate::scene("Level", &[prop("assets/b.gltf")]));
    project.build();
    assert_eq!((cached(&project, "entry"), cached(&project, "glb")), (1, 1));
}

//! FBX and OBJ, from texts that the tests write.

mod geometry;
mod materials;
mod motion;
mod obj;
mod text;

use std::io::ErrorKind;

use glam::Vec3;
use trefoil_assets::scene::Scene;
use trefoil_core::Diagnostic;

type Files<'a> = [(&'a str, &'a [u8])];

/// Reads the first of `files`.
fn read(files: &Files) -> Result<(Scene, Vec<Diagnostic>), Diagnostic> {
    trefoil_assets::read_scene(files[0].0, &mut |path| {
        assert!(!path.contains("..") && !path.contains(':') && !path.starts_with('/'), "{path}");
        let file = files.iter().find(|file| file.0 == path);
        file.map(|file| file.1.to_vec()).ok_or(ErrorKind::NotFound.into())
    })
}

/// The scene of a model that has no warning.
#[track_caller]
fn clean(files: &Files) -> Scene {
    let (scene, warnings) = read(files).unwrap();
    assert_eq!(warnings, []);
    scene
}

#[track_caller]
fn assert_says(diagnostics: &[Diagnostic], code: &str, words: &str) {
    let [only] = diagnostics else { panic!("{diagnostics:#?}") };
    assert!(&*only.code == code && only.cause.contains(words), "{only}");
}

#[track_caller]
fn assert_near(found: Vec3, wanted: [f32; 3]) {
    assert!(found.abs_diff_eq(wanted.into(), 1e-4), "{found}, not {wanted:?}");
}

//! Real models, against figures measured by other readers.

use std::path::PathBuf;
use std::{env, fs};

use glam::Vec3;
use serde_json::Value;

use crate::model::{bounds, cook_file};

#[test]
fn corpus_models_match_their_measured_figures() {
    let Some(folder) = env::var_os("TREFOIL_CORPUS").map(PathBuf::from) else {
        eprintln!("skipped: TREFOIL_CORPUS does not name a folder of models");
        return;
    };
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    let mut models = expected["files"].as_object().unwrap().clone();
    models.retain(|_, facts| facts["format"] == "gltf" || facts["format"] == "glb");
    assert!(!models.is_empty());

    for (path, facts) in &models {
        let result = trefoil_assets::cook(path, &mut |path| fs::read(folder.join(path)));
        let used = facts["extensionsUsed"].to_string();
        if ["draco", "meshopt", "basisu"].iter().any(|name| used.contains(name)) {
            assert_eq!(&*result.unwrap_err().code, "T0405", "{path}");
            continue;
        }
        let cooked = result.unwrap_or_else(|diagnostic| panic!("{diagnostic}"));

        let [min, max] = ["min", "max"].map(|corner| {
            Vec3::from_array(serde_json::from_value(facts["bounds"][corner].clone()).unwrap())
        });
        for (found, wanted) in bounds(&cooked).map(Vec3::from).into_iter().zip([min, max]) {
            let tolerance = 0.001 * min.distance(max);
            assert!(found.abs_diff_eq(wanted, tolerance), "{path}: {found}, not {wanted}");
        }
        // The measured count keeps the collapsed triangles that welding drops.
        let measured = facts["triangles"].as_u64().unwrap() as usize;
        let found = cooked.data.triangles.len();
        assert!(
            (measured - measured / 20..=measured).contains(&found),
            "{path}: {found} triangles, not {measured}"
        );

        let alone = cook_file(&cooked.glb, &[]).unwrap();
        assert_eq!(alone.data.hash, cooked.data.hash, "{path}");
    }
}

//! Real models, against figures measured by other readers.

use std::path::PathBuf;
use std::{env, fs};

use glam::Vec3;
use serde::Deserialize;
use serde_json::Value;
use trefoil_assets::scene::Scene;
use trefoil_assets::{Cooked, cook, read_scene, write_glb};

use crate::model::cook_file;

/// The folder of real models, and the facts of each by its path. `None` if there is no corpus.
pub fn corpus() -> Option<(PathBuf, Vec<(String, Value)>)> {
    let Some(folder) = env::var_os("TREFOIL_CORPUS").map(PathBuf::from) else {
        eprintln!("skipped: TREFOIL_CORPUS does not name a folder of models");
        return None;
    };
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    let files = expected["files"].as_object().unwrap().clone();
    let models: Vec<_> = files.into_iter().filter(|it| it.1.get("triangles").is_some()).collect();
    assert!(!models.is_empty());
    Some((folder, models))
}

/// Gathers every difference, so that one run shows them all.
#[derive(Default)]
struct Differences {
    subject: String,
    found: Vec<String>,
}

impl Differences {
    fn note(&mut self, text: impl std::fmt::Display) {
        self.found.push(format!("{}: {text}", self.subject));
    }

    fn equal(&mut self, what: &str, found: &Value, wanted: &Value) {
        if found != wanted {
            self.note(format!("{what} is {found}, not {wanted}"));
        }
    }

    /// Within 0.5% of the diagonal.
    fn bounds(&mut self, what: &str, (min, max): (Vec3, Vec3), wanted: &Value) {
        let [low, high] = ["min", "max"].map(|it| Vec3::deserialize(&wanted[it]).unwrap());
        if min.distance(low).max(max.distance(high)) > 0.005 * low.distance(high) {
            self.note(format!("{what} is from {min} to {max}, not from {low} to {high}"));
        }
    }

    fn report(&mut self, cooked: &Cooked, facts: &Value) {
        let report = serde_json::to_value(&cooked.report).unwrap();
        for figure in ["triangles", "joints", "boneNodes", "morphTargets", "humanoid"] {
            if let Some(wanted) = facts.get(figure) {
                self.equal(figure, &report[figure], wanted);
            }
        }
        if let Some(wanted) = facts.get("bounds") {
            self.bounds("the box", (cooked.data.min, cooked.data.max), wanted);
            self.bounds("the report", (cooked.report.bounds.min, cooked.report.bounds.max), wanted);
        }
        let clips = facts["clips"].as_array().unwrap();
        self.equal("the number of clips", &cooked.report.clips.len().into(), &clips.len().into());
        for (found, wanted) in cooked.report.clips.iter().zip(clips) {
            self.equal("a clip's name", &found.name.as_str().into(), &wanted["name"]);
            if (f64::from(found.duration) - wanted["duration"].as_f64().unwrap()).abs() > 1e-3 {
                self.note(format!("{found:?} should last {}", wanted["duration"]));
            }
        }
    }

    fn poses(&mut self, scene: &Scene, facts: &Value) {
        for pose in facts["poses"].as_array().into_iter().flatten() {
            let time = pose["clipTime"].as_f64().unwrap() as f32;
            let Some(clip) = scene.clips.iter().find(|clip| pose["clip"] == clip.name) else {
                continue;
            };
            let bounds = scene.surface_at(clip, time, |_, _| true).bounds.unwrap_or_default();
            self.bounds(&format!("{} at {time}", clip.name), bounds, &pose["bounds"]);
        }
    }
}

#[test]
fn corpus_models_match_their_measured_figures() {
    let Some((folder, models)) = corpus() else { return };
    let mut differences = Differences::default();
    for (path, facts) in &models {
        differences.subject = path.clone();
        let read = &mut |path: &str| fs::read(folder.join(path));
        let cooked = match cook(path, read) {
            Ok(cooked) => cooked,
            Err(error) => {
                differences.note(error);
                continue;
            }
        };
        cooked.warnings.iter().for_each(|warning| println!("{warning}"));
        differences.report(&cooked, facts);
        assert_eq!(cook(path, read).unwrap().glb, cooked.glb, "{path} cooks differently twice");
        let scene = read_scene(path, read).unwrap().0;
        differences.poses(&scene, facts);

        // glTF cannot tell an in-between shape from a morph target.
        differences.subject = format!("{path}, written and read again");
        let mut facts = facts.clone();
        if let Some(shapes) = facts.get("morphShapesWithInBetweens").cloned() {
            facts["morphTargets"] = shapes;
        }
        // Nor a bone from a joint that only holds its scale.
        if scene.skins.iter().flat_map(|skin| &skin.joints).any(|&it| !scene.nodes[it].is_bone) {
            facts.as_object_mut().unwrap().retain(|key, _| key != "joints" && key != "boneNodes");
        }
        let glb = write_glb(&scene);
        differences.report(&cook_file(&glb, &[]).unwrap(), &facts);
        differences.poses(&read_scene(path, &mut |_| Ok(glb.clone())).unwrap().0, &facts);
    }
    assert!(differences.found.is_empty(), "{}", differences.found.join("\n"));
}

//! Damages sound models at random, from a seed. Each gives a diagnostic or a sound cooked model.
//!
//! `TREFOIL_MUTATIONS` multiplies the number of tries.

use std::{env, fs};

use serde_json::{Value, json};
use trefoil_assets::Cooked;
use trefoil_core::{Diagnostic, content_hash};

use crate::model::{Model, cook_file, join_glb, open_glb, png};
use crate::{clips, compression, corpus, rigging};

struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 += 1;
        (content_hash(&self.0.to_le_bytes()) % end as u64) as usize
    }

    /// Cuts the bytes short, or changes a few.
    fn damage(&mut self, bytes: &mut Vec<u8>) {
        if self.below(8) == 0 {
            return bytes.truncate(self.below(bytes.len()));
        }
        for _ in 0..=self.below(3) {
            let at = self.below(bytes.len());
            let choices = [0, 0x7f, 0xff, bytes[at] ^ (1 << self.below(8)), self.below(256) as u8];
            bytes[at] = choices[self.below(choices.len())];
        }
    }

    /// Changes one value, where a changed byte would mostly break the syntax and get no further.
    fn edit(&mut self, json: &mut Value) {
        let inner: Vec<&mut Value> = match json {
            Value::Array(items) if self.below(12) > 0 => items.iter_mut().collect(),
            Value::Object(members) if self.below(12) > 0 => members.values_mut().collect(),
            _ => Vec::new(),
        };
        if !inner.is_empty() {
            let chosen = self.below(inner.len());
            return self.edit(inner.into_iter().nth(chosen).unwrap());
        }
        let odd = json!([
            0,
            1,
            2,
            3,
            4,
            7,
            -1,
            5121,
            5125,
            65536,
            u64::MAX,
            3e38,
            1e300,
            "VEC4",
            null,
            [],
            {}
        ]);
        *json = odd[self.below(odd.as_array().unwrap().len())].clone();
    }
}

fn tries(usual: usize) -> usize {
    usual * env::var("TREFOIL_MUTATIONS").map_or(1, |factor| factor.parse().unwrap())
}

/// Whether it was cooked.
fn check(outcome: Result<Cooked, Diagnostic>) -> bool {
    let Cooked { glb, images, data, rig, .. } = match outcome {
        Ok(cooked) => cooked,
        Err(diagnostic) => {
            assert!(
                diagnostic.code.starts_with("T04") && !diagnostic.remedy.is_empty(),
                "{diagnostic}"
            );
            return false;
        }
    };
    assert!(data.min.is_finite() && data.max.is_finite());
    assert!(data.triangles.as_flattened().iter().all(|&it| (it as usize) < data.vertices.len()));
    for clip in rig.iter().flat_map(|rig| &rig.clips) {
        let rig = rig.as_ref().unwrap();
        assert_eq!(rig.in_model_space(&rig.sample(clip, 0.3)).len(), rig.nodes.len());
    }
    // Reading what was written finds nothing more to refuse or to mend.
    let paths: Vec<_> = images.iter().map(|it| format!("assets/{}", it.file_name())).collect();
    let files: Vec<_> = paths.iter().zip(&images).map(|(path, it)| (&**path, &*it.bytes)).collect();
    let again = cook_file(&glb, &files).unwrap();
    assert!(again.warnings.iter().all(|it| &*it.code != "T0414"), "{:?}", again.warnings);
    true
}

/// Says which case it was if the test panics.
struct Case<'a>(&'a str, usize);

impl Drop for Case<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the model was {}, with seed {}", self.0, self.1);
        }
    }
}

/// Skinned, morphed, textured, sparse and animated.
fn everything() -> Model {
    let mut model = rigging::skinned(clips::morphing());

    let images = json!([{ "bufferView": model.view(png(1)) }]);
    model.paint(json!({ "source": 0 }), images);
    model.json["materials"][0]["normalTexture"] = json!({ "index": 0, "texCoord": 1 });
    model.index(&[0, 1, 2, 3, 4, 5]);
    let (rows, values) = (model.view([1, 4]), model.view([0; 24]));
    model.json["accessors"][1]["sparse"] = json!({
        "count": 2, "indices": { "bufferView": rows, "componentType": 5121 }, "values": { "bufferView": values },
    });
    let places = json!({ "attributes": { "TRANSLATION": 0 } });
    let matrix = json!(glam::Mat4::from_rotation_x(1.0));
    model.push(
        "nodes",
        json!({ "mesh": 0, "matrix": matrix, "extensions": { "EXT_mesh_gpu_instancing": places } }),
    );
    model.json["nodes"][0]["children"] = json!([1, 7]);
    model.animate(0, "weights", &[0., 1.], &[0., 1., 1., 0.]);
    model.animate(1, "rotation", &[0., 1.], &[0.5; 24])["interpolation"] = json!("CUBICSPLINE");
    model
}

#[test]
fn generated_models_survive_damage() {
    for (name, model) in [
        ("everything", everything()),
        ("draco", compression::draco()),
        ("meshopt triangles", compression::meshopt("TRIANGLES", 2)),
        ("meshopt indices", compression::meshopt("INDICES", 4)),
    ] {
        let glb = model.glb();
        assert!(check(cook_file(&glb, &[])), "{name}");
        let mut cooked = 0;
        for seed in 0..tries(600) {
            let (_case, mut random) = (Case(name, seed), Random((seed as u64) << 32));
            let ((mut json, binary), mut file) = (open_glb(&glb), glb.clone());
            let mut binary = binary.to_vec();
            match seed % 4 {
                0 => random.damage(&mut file),
                1 => random.damage(&mut binary),
                _ => random.edit(&mut json),
            }
            let file = if seed % 4 == 0 { file } else { join_glb(&json, &binary) };
            cooked += usize::from(check(cook_file(&file, &[])));
        }
        assert!(cooked > 60, "only {cooked} of {name} got past the first checks");
    }
}

#[test]
fn corpus_models_survive_damage() {
    let Some((folder, models)) = corpus::corpus() else { return };
    let is_small = |path: &str| fs::metadata(folder.join(path)).unwrap().len() < 130_000;
    for (path, facts) in models.iter().filter(|it| is_small(&it.0)) {
        let used = facts["extensionsUsed"].to_string();
        let is_compressed = used.contains("draco") || used.contains("meshopt");
        for seed in 0..tries(if is_compressed { 100 } else { 4 }) {
            let (_case, mut random) = (Case(path, seed), Random((seed as u64) << 32));
            // Either the model, or else its buffers.
            let in_buffers = seed % 4 > 0 && facts["sidecars"].to_string().contains(".bin");
            check(trefoil_assets::cook(path, &mut |wanted| {
                let mut bytes = fs::read(folder.join(wanted))?;
                let is_chosen = if in_buffers { wanted.ends_with(".bin") } else { wanted == path };
                if is_chosen {
                    random.damage(&mut bytes);
                }
                Ok(bytes)
            }));
        }
    }
}

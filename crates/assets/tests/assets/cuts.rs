//! The setting `clips`.

use serde_json::{Value, json};
use trefoil_assets::{Cooked, Settings};

use crate::model::{Model, warning};

/// A take of three seconds with a channel of each interpolation. The spline's keys span only a part.
fn combo() -> Model {
    let mut model = Model::square();
    let slide = [0., 0., 0., 1., 0., 0., 4., 0., 0.];
    model.animate(0, "translation", &[0., 1., 2.], &slide)["interpolation"] = json!("STEP");
    model.animate(0, "rotation", &[0.5, 3.], &[0., 0., 0., 1., 0., 0.8, 0., 0.6]);
    let keys = [[9., 1., 3.], [-2., 2., 1.], [4., 1.5, 7.]].map(|key| key.map(|it| [it; 3]));
    let keys = keys.as_flattened().as_flattened();
    model.animate(0, "scale", &[0.5, 1.5, 2.5], keys)["interpolation"] = json!("CUBICSPLINE");
    model.json["animations"][0]["name"] = json!("Rig|Combo");
    model
}

fn cook(clips: Value) -> Result<Cooked, trefoil_core::Diagnostic> {
    let settings: Settings = serde_json::from_value(json!({ "clips": clips })).unwrap();
    trefoil_assets::cook_with("a.glb", &[], &settings, &mut |_| Ok(combo().glb()))
}

#[test]
fn a_part_plays_as_it_did_in_its_take() {
    let spans =
        [(0.0, 3.0), (0.2, 0.4), (0.25, 2.75), (0.7, 1.2), (1.0, 1.5), (1.5, 2.0), (2.6, 3.0)];
    for (start, end) in spans {
        let cooked = cook(json!({ "Part": { "take": "Combo", "start": start, "end": end } }));
        let rig = cooked.unwrap().rig.unwrap();
        let [whole, part] = &rig.clips[..] else { panic!("{:?}", rig.clips) };
        assert_eq!((&*part.name, part.duration, whole.duration), ("Part", end - start, 3.0));
        for (whole, part) in whole.channels.iter().zip(&part.channels) {
            assert!(part.times.is_sorted_by(|a, b| a < b) && part.times[0] >= 0.0);
            for step in 0..=7 {
                let time = (end - start) * step as f32 / 7.0;
                let (was, is) = (whole.sample(start + time), part.sample(time));
                assert!(was.abs_diff_eq(is, 1e-4), "{start}..{end} at {time}: {was} {is}");
            }
        }
    }
}

#[test]
fn a_trim_replaces_its_take_and_other_parts_are_of_the_whole() {
    let clips =
        json!({ "Rig|Combo": { "start": 1, "end": 9 }, "Z": { "take": "Rig|Combo", "end": 2.5 } });
    let cooked = cook(clips).unwrap();
    let expected =
        json!([{ "name": "Rig|Combo", "duration": 2.0 }, { "name": "Z", "duration": 2.5 }]);
    assert_eq!(json!(cooked.report.clips), expected);
    assert!(cooked.warnings.is_empty());
}

#[test]
fn what_does_not_fit_is_told() {
    let cooked = cook(json!({ "Comb": {} })).unwrap();
    assert!(warning(&cooked, "T0476").contains("\"Comb\""));
    let cooked = cook(json!({ "Combo": { "start": 3 } })).unwrap();
    assert!(warning(&cooked, "T0476").contains("ends at 3 s"));
    assert_eq!(cooked.report.clips.len(), 1);
    for bad in [json!({ "start": -1 }), json!({ "start": 2, "end": 1 })] {
        assert_eq!(&*cook(json!({ "Combo": bad })).unwrap_err().code, "T0440");
    }
}

use serde_json::{Value, json};
use trefoil_core::{Arena, Record, Registry};
use trefoil_document::{Kind, Source, format};
use trefoil_engine::{Engine, Game, Step};
use trefoil_frame::{Fidelity, Framer};
use trefoil_quality::{Bundle, Tier, overrides};

fn formatted(quality: &str) -> Result<String, Vec<String>> {
    let text = format!(
        "{{ \"kind\": \"Project\", \"version\": 1, \"startLevel\": \"a.level.json\",\n\"quality\": {quality} }}"
    );
    let source = Source::new("project.json", text.as_bytes()).unwrap();
    let (text, problems) = format(source, Kind::Project, &Registry::default());
    let told =
        problems.iter().map(|it| format!("{} {:?} {}", it.code, it.line.unwrap(), it.remedy));
    text.ok_or_else(|| told.collect())
}

#[test]
fn high_is_the_picture_with_no_tiers_and_each_tier_asks_more_than_the_last() {
    let high = Bundle::usual(Tier::High);
    assert_eq!(Fidelity::from(&high), Fidelity::default());
    assert_eq!([1.0, 2.0, 3.0].map(|it| high.pixel_ratio(3840.0, 2160.0, it)), [1.0, 2.0, 2.0]);
    let costs = Tier::ALL.map(Bundle::usual).map(|it| {
        let texels = it.shadow_cascades * it.shadow_size;
        let ratio = it.pixel_ratio(1920.0, 1080.0, 3.0) as f32;
        [texels as f32, it.shadow_range, ratio, -it.lod_bias, it.lamps as f32, it.particles as f32]
    });
    for pair in costs.windows(2) {
        assert!(pair[0].iter().zip(pair[1]).all(|(less, more)| *less < more), "{pair:?}");
    }
}

#[test]
fn every_field_can_be_overridden_for_one_tier() {
    let all = json!({
        "shadowCascades": 3, "shadowSize": 512, "shadowRange": 3, "maxPixelRatio": 0.5,
        "maxMegapixels": 4, "antialias": "none", "occlusion": true, "bloom": true,
        "customPasses": false, "lodBias": 0, "lamps": 7, "particles": 9,
    });
    let given = json!({ "low": all });
    assert_eq!(overrides::canonical(&given), given, "none of them is usual");
    let read = Bundle::schema().decode(Bundle::of(Tier::Low, &given).words(), &Arena::default());
    assert_eq!(Value::from(read), all);
    assert_eq!(Bundle::of(Tier::Medium, &given), Bundle::usual(Tier::Medium));
}

#[test]
fn overrides_are_written_in_order_without_what_is_usual() {
    let given = r#"{ "ultra": { "lamps": 1024 }, "high": { "lodBias": 0.50, "bloom": false }, "low": { "bloom": true } }"#;
    let wanted = r#"  "quality": {
    "low": { "bloom": true },
    "high": { "bloom": false, "lodBias": 0.5 }
  }
}
"#;
    assert!(formatted(given).unwrap().ends_with(wanted), "{:?}", formatted(given));
    for nothing in ["null", "{}", r#"{ "low": { "bloom": false } }"#] {
        assert!(!formatted(nothing).unwrap().contains("quality"));
    }
}

#[test]
fn faulty_overrides_are_refused_at_their_line() {
    let given = r#"{ "meduim": {},
        "low": { "shadowCascade": 1 },
        "high": { "shadowSize": 1500 },
        "ultra": { "antialias": "fxa" } }"#;
    let wanted = [
        "T2301 2 Did you mean \"medium\"?",
        "T0201 3 Did you mean \"shadowCascades\"?",
        "T2302 4 Use 1024 or 2048.",
        "T0202 5 Did you mean \"fxaa\"?",
    ];
    assert_eq!(formatted(given).unwrap_err(), wanted);
    let cases =
        [(r#""low""#, "T2301"), (r#"{"low":3}"#, "T0202"), (r#"{"low":{"lamps":-1}}"#, "T0203")];
    for (given, code) in cases {
        assert!(formatted(given).unwrap_err()[0].starts_with(code), "{:?}", formatted(given));
    }
}

#[test]
fn no_tier_and_no_override_changes_a_hash_a_snapshot_or_a_recording() {
    let run = |tier: Tier, quality: Value| {
        let entities = [
            json!({ "Transform": { "position": [0, 3, 0] }, "RigidBody": {}, "Collider": {}, "Shape": {} }),
            json!({ "Transform": {}, "PointLight": {}, "PostStack": {} }),
        ];
        let mut engine = Engine::new(Game { quality, ..crate::game(&entities) }, 0).unwrap();
        let mut framer = Framer::new(engine.world_mut());
        engine.record();
        for _ in 0..20 {
            framer.fidelity = (&Bundle::of(tier, &engine.game().quality)).into();
            while engine.resume() != Step::Done {}
            framer.observe(engine.world_mut());
            framer.compose(0.5, 1.5);
        }
        (engine.hash(), engine.snapshot(), engine.recording().unwrap())
    };
    let usual = run(Tier::High, Value::Null);
    for tier in Tier::ALL {
        assert!(run(tier, json!({ tier.name(): { "lamps": 0 } })) == usual, "{tier:?}");
    }
}

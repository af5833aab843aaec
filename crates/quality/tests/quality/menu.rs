use serde_json::{Value, json};
use trefoil_core::CameraShot;
use trefoil_core::glam::{Vec2, Vec3};
use trefoil_engine::Engine;
use trefoil_quality::Tier;
use trefoil_ui::{Picture, View, headless};

/// The way to the choice in the ready-made screen.
const CHOICE: [u32; 3] = [0, 1, 5];

fn update(view: &mut View, engine: &Engine) -> Value {
    let (size, shot) = (Vec2::new(800.0, 400.0), CameraShot::default());
    view.update(engine.world(), 0.0, &Picture { size, shot, position: &|_| Vec3::ZERO })
}

#[test]
fn the_menu_offers_the_tiers_and_keeps_the_choice_out_of_the_log() {
    let mut engine = crate::start(&[]);
    engine.act(trefoil_ui::Action::Pause);
    engine.act(headless::operate(engine.world(), "Settings", None, None).unwrap());
    let mut view = View::new(engine.world(), "", &[], json!({}), r#"{"quality":"low"}"#);
    assert_eq!(view.take_quality(), None, "what was saved is no new choice");
    assert!(!update(&mut view, &engine).to_string().contains("Graphics"), "the page has no tiers");

    view.show_quality("ultra", Tier::Ultra);
    let shown = update(&mut view, &engine).to_string();
    assert!(
        shown.contains(r#"["auto","Automatic"]"#) && shown.contains(r#""value":"ultra""#),
        "{shown}"
    );

    view.operate(engine.world(), "settings", &CHOICE, &json!("best"));
    assert_eq!(view.take_quality(), None);
    view.operate(engine.world(), "settings", &CHOICE, &json!("medium"));
    assert_eq!([view.take_quality(), view.take_quality()], [Some("medium"), None]);
    assert!(view.actions.is_empty());
    let kept = update(&mut view, &engine);
    assert_eq!(View::saved_quality(kept["settings"].as_str().unwrap()), "medium");
    for damaged in ["", "{", "[]", r#"{"quality":3}"#, r#"{"quality":"best"}"#] {
        assert_eq!(View::saved_quality(damaged), "");
    }
}

use serde_json::{Value, json};
use trefoil_frame::post::{Dials, Plan, stack_of};
use trefoil_quality::{Antialias, Bundle, Tier};

fn plan_for(stack: &Value, tier: &Bundle, is_continuous: bool, has_custom: bool) -> Plan {
    let engine = crate::start(&[json!({ "PostStack": stack })]);
    let (world, stack) = (engine.world(), stack_of(engine.world()).unwrap());
    Plan::of(
        world.arena.list(stack.passes),
        stack.multisample.get(),
        tier,
        is_continuous,
        has_custom,
    )
}

fn words(plan: Plan) -> String {
    let effects = plan.effects().map(|effect| format!("{effect:?}").to_lowercase());
    Vec::from_iter(plan.multisample.then(|| "4x".to_owned()).into_iter().chain(effects)).join(" ")
}

fn on_each_tier(stack: &Value) -> [String; 3] {
    let tiers = [Tier::Low, Tier::Medium, Tier::High].map(Bundle::usual);
    tiers.map(|tier| words(plan_for(stack, &tier, true, true)))
}

#[test]
fn a_tier_leaves_passes_out_and_smooths_edges_as_well_as_it_may() {
    let cases = [
        (
            json!({}),
            ["fxaa grade custom", "4x bloom grade custom", "4x occlusion bloom grade custom"],
        ),
        (json!({ "passes": ["temporal", "grade"] }), ["fxaa grade", "4x grade", "temporal grade"]),
        (json!({ "passes": ["grade", "fxaa"] }), ["grade fxaa", "4x grade fxaa", "4x grade fxaa"]),
        (json!({ "passes": ["fxaa"], "multisample": false }), ["fxaa", "fxaa", "fxaa"]),
        (json!({ "passes": [], "multisample": false }), ["", "", ""]),
        (
            json!({ "passes": ["grade", "bloom", "grade", "bloom", "grade", "bloom", "custom"] }),
            ["fxaa grade custom", "4x grade bloom custom", "4x grade bloom custom"],
        ),
    ];
    for (stack, wanted) in cases {
        assert_eq!(on_each_tier(&stack), wanted, "{stack}");
    }
    let none = Bundle { antialias: Antialias::None.into(), ..Bundle::default() };
    assert_eq!(words(plan_for(&json!({ "passes": ["fxaa", "temporal"] }), &none, true, true)), "");
}

#[test]
fn a_stack_with_nothing_to_run_is_the_direct_path() {
    let stack = json!({ "passes": ["temporal", "custom"] });
    let still = plan_for(&stack, &Bundle::default(), false, false);
    assert_eq!((still, still.code()), (Plan::DIRECT, 0));
    assert_eq!(plan_for(&stack, &Bundle::default(), true, true).code(), 0o461);
}

#[test]
fn the_first_stack_that_is_not_hidden_sets_the_dials() {
    let graded = json!({ "grade": { "brightness": 0.5, "tint": "#ff0000", "lift": "#0000ff" } });
    let engine = crate::start(&[
        json!({ "PostStack": {}, "Appearance": { "visible": false } }),
        json!({ "PostStack": graded }),
        json!({ "PostStack": {} }),
    ]);
    let dials = Dials::from(stack_of(engine.world()).unwrap());
    assert_eq!((dials.gain.to_array(), dials.lift.to_array()), ([0.5, 0.0, 0.0], [0.0, 0.0, 1.0]));
    assert_eq!((dials.contrast, dials.bloom.threshold), (1.0, 1.0));
    assert!(engine.game().names_post_stack());

    let plain = crate::start(&[json!({ "Shape": {} })]);
    assert!(stack_of(plain.world()).is_none() && !plain.game().names_post_stack());
}

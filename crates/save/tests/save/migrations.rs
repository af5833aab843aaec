//! Older saves, taken through the steps of `saves.json`.

use serde_json::{Value, json};
use trefoil_core::{InputMap, Surroundings};
use trefoil_save::{GameLoaded, SaveFault};

use crate::{Visit, YARD, parse, played, schemas, yard};

fn later() -> Value {
    let mut game = yard();
    game["level"] = json!("garden.level.json");
    game["entities"][3]["id"] = json!("hero");
    game["entities"][3]["components"]["Health"] = json!({ "current": 30, "max": 30 });
    game["scripts"]["schemas"] = schemas(json!([{ "name": "sparks", "kind": "text" }]));
    game["scripts"]["schemas"][0]["name"] = json!("Journey");
    game["definitions"]["saves.json"] = json!({ "migrations": [
        { "components": { "Quest": "Journey" }, "fields": { "Journey.found": "sparks" },
          "scale": { "Health.current": 10 } },
        { "levels": { YARD: "garden.level.json" }, "entities": { "player": "hero" },
          "values": { "Journey.sparks": { "1": "one" } } },
    ] });
    game
}

#[test]
fn a_save_goes_through_each_step_once() {
    let mut old = played();
    old.set(Some("wall"), "Pet", json!({ "owner": "player" }));
    old.save();
    let mut stored = old.stored;
    for version in [1, 3] {
        let mut visit = Visit::continuing(&later(), &stored);
        assert_eq!(visit.events::<GameLoaded>()[0].version, version);
        assert_eq!(visit.resource("Journey"), json!({ "sparks": "one" }));
        assert_eq!(visit.field("hero", "Health", "current"), 20.0);
        assert_eq!(visit.field("wall", "Pet", "owner"), "hero");
        assert_eq!(visit.problems(), [""; 0]);
        visit.save();
        stored = visit.stored;
    }
    assert_eq!(Visit::continuing(&yard(), &stored).failures, [SaveFault::Newer]);
}

#[test]
fn a_save_of_a_level_that_is_gone_is_refused() {
    let mut game = yard();
    game["level"] = json!("garden.level.json");
    assert_eq!(Visit::continuing(&game, &played().stored).failures, [SaveFault::Outdated]);
}

#[test]
fn faults_in_the_steps_are_found() {
    let check = |body: Value| {
        let definitions = [("saves.json".to_owned(), body)].into();
        let (registry, input) = (
            &trefoil_engine::registry(&parse(&later()).scripts.schemas).unwrap(),
            &InputMap::default(),
        );
        let found =
            trefoil_save::check(Surroundings { registry, input, definitions: &definitions });
        Vec::from_iter(found.into_iter().map(|(_, it)| (it.path.len(), it.remedy)))
    };
    assert_eq!(check(later()["definitions"]["saves.json"].take()), []);
    let faults = check(json!({ "migrations": [{ "feilds": {}, "scale": { "Health": 2 } }] }));
    let remedies = [r#"Did you mean "fields"?"#, r#"Write { "Health.current": 10 }."#];
    assert_eq!(faults, [(3, remedies[0].to_owned()), (4, remedies[1].to_owned())]);
    let typo = json!({ "fields": { "Journey.found": "sprks" } });
    assert_eq!(
        check(json!({ "migrations": [typo] })),
        [(4, r#"Did you mean "sparks"?"#.to_owned())]
    );
    assert_eq!(check(json!({ "migrations": [typo, { "fields": { "Journey.sprks": null } }] })), []);
}

#[test]
fn a_step_reaches_what_was_spawned_and_can_be_for_one_level() {
    let mut old = Visit::new(&yard(), &[]);
    old.edit(
        json!({ "op": "spawn", "name": "Dog", "components": { "Persistent": {}, "Health": {} } }),
    );
    old.save();
    let mut game = yard();
    game["definitions"]["saves.json"] = json!({ "migrations": [
        { "in": YARD, "scale": { "Health.max": 2 } },
        { "in": "cave.level.json", "scale": { "Health.max": 5 } },
    ] });
    assert_eq!(Visit::continuing(&game, &old.stored).field("Dog", "Health", "max"), 200);
}

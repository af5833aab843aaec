//! What sets sounds off, and where they are heard from.

use trefoil_audio::AudioSource;
use trefoil_core::glam::IVec3;

use crate::*;

fn at(position: [f32; 3]) -> Value {
    json!({ "Transform": { "position": position }, "AudioSource": { "sound": "hum" } })
}

fn hums() -> Value {
    json!({ SOUNDS: { "sounds": [{ "name": "hum", "near": 2, "far": 50, "tones": hum() }] } })
}

#[test]
fn a_source_is_heard_from_the_camera_by_distance_and_direction() {
    let camera = json!({ "Transform": {}, "Camera": {} });
    let mut scene = Scene::new(json!({ "camera": camera, "fire": at([8.0, 0.0, 0.0]) }), hums());
    let mut hear = |position: [f32; 3]| {
        scene.edit::<Transform>("fire").position = position.into();
        scene.run(1).playing().first().map(|it| (it.volume, it.pan))
    };
    assert_eq!(hear([8.0, 0.0, 0.0]), Some((0.25, 0.85)));
    assert_eq!(hear([-16.0, 0.0, 0.0]), Some((0.125, -0.85)));
    assert_eq!(hear([0.0, 0.0, -1.0]), Some((1.0, 0.0)));
    assert_eq!(hear([0.0, 0.0, 51.0]), None);
    assert_eq!(hear([f32::NAN, 0.0, 0.0]), None);
    assert_eq!(hear([0.0, 4.0, 0.0]), Some((0.5, 0.0)));
    scene.edit::<AudioSource>("fire").playing = Flag::OFF;
    assert_eq!(scene.run(1).playing(), []);
}

#[test]
fn a_listener_stands_where_its_entity_is_and_turns_with_the_camera() {
    let entities = json!({
        "camera": { "Transform": { "position": [0, 0, -30], "rotation": [0, 1, 0, 0] }, "Camera": {} },
        "hero": { "Transform": {}, "AudioListener": {} },
        "fire": at([4.0, 0.0, 0.0]),
    });
    let heard = Scene::new(entities, hums()).run(2).playing();
    assert_eq!((heard[0].volume, heard[0].pan), (0.5, -0.85));
}

#[test]
fn triggers_filter_events_and_take_their_place_and_strength() {
    let definitions = json!({ SOUNDS: {
        "sounds": [{ "name": "thud", "tones": ping() }, { "name": "step", "tones": ping() }],
        "triggers": [
            { "event": "Landed", "where": "speed > 2", "when": "Health", "sound": "thud", "strength": "speed", "full": 8 },
            { "marker": "step", "sound": "step", "flat": true },
        ],
    } });
    let entities =
        json!({ "hero": { "Transform": { "position": [-3, 0, 0] }, "Health": {} }, "rock": {} });
    let mut scene = Scene::new(entities, definitions);
    for (entity, speed) in [("hero", 1), ("rock", 4), ("hero", 4)] {
        scene.emit("Landed", json!({ "entity": entity, "speed": speed })).run(1);
    }
    for name in ["swing", "step"] {
        scene.emit("AnimationMarker", json!({ "entity": "hero", "name": name })).run(1);
    }
    let brief = |it: &&Heard| (it.tick, it.volume, it.pan.round());
    assert_eq!(Vec::from_iter(scene.played("thud").iter().map(brief)), [(2, 0.5, -1.0)]);
    assert_eq!(Vec::from_iter(scene.played("step").iter().map(brief)), [(4, 1.0, 0.0)]);
}

#[test]
fn a_rise_plays_the_next_degree_unless_the_sound_is_cooling_down() {
    let definitions = json!({ SOUNDS: {
        "sounds": [{ "name": "coin", "cooldown": 0.1, "caption": "A chime", "tones": ping() }],
        "triggers": [{ "rises": "Quest.found", "sound": "coin", "degrees": [0, 3, 5] }],
    } });
    let mut scene = Scene::new(json!({}), definitions);
    scene.run(1).set_found(1).run(2);
    for (found, ticks) in [(2, 2), (3, 10), (1, 10), (2, 10), (3, 10), (4, 10)] {
        scene.set_found(found).run(ticks);
    }
    assert_eq!(Vec::from_iter(scene.played("coin").iter().map(|it| it.note)), [60, 67, 72, 60]);
    assert_eq!(Vec::from_iter(scene.ear.mixer().captions()), ["A chime"]);
    assert_eq!(scene.run(130).ear.mixer().captions().count(), 0);
}

#[test]
fn parameters_follow_fields_and_scripts() {
    let definitions = json!({ SOUNDS: {
        "sounds": [{ "name": "hum", "tones": hum() }],
        "controls": [{ "sound": "hum", "parameter": "cutoff", "field": "Quest.found", "from": [0, 4], "to": [200, 3200] }],
    } });
    let mut scene = Scene::new(json!({ "fire": at([0.0; 3]) }), definitions);
    for (found, cutoff) in [(0, 200.0), (2, 800.0), (9, 3200.0)] {
        assert_near(scene.set_found(found).run(1).playing()[0].cutoff, cutoff, 0.1);
    }
    scene.call("audio.set", json!({ "sound": "hum", "value": 0.25 })).run(1);
    assert_eq!(scene.playing()[0].volume, 0.25);
    scene.call("audio.set", json!({ "sound": "hum", "release": true })).run(1);
    assert_eq!(scene.playing()[0].volume, 1.0);
    assert_eq!(scene.played("hum").len(), 1);
}

#[test]
fn scripts_play_and_stop_in_order_and_hear_of_a_wrong_name() {
    let mut scene = Scene::new(json!({}), hums());
    let (hum, wind) = (json!({ "sound": "hum" }), json!({ "sound": "assets/wind.wav" }));
    scene.call("audio.play", hum.clone()).call("audio.play", wind).call("audio.stop", hum.clone());
    assert_eq!(scene.run(1).names(), ["assets/wind.wav"]);
    assert_eq!(scene.call("audio.stop", json!({})).call("audio.play", hum).run(1).names(), ["hum"]);
    let fault = scene.world().call("audio.play", &json!({ "sound": "hun" })).unwrap_err();
    assert_eq!((&*fault.code, &*fault.remedy), ("T1101", "Did you mean \"hum\"?"));
}

#[test]
fn a_sound_keeps_its_place_when_the_origin_moves_and_goes_with_its_level() {
    let mut scene = Scene::new(json!({ "ear": { "Transform": {}, "AudioListener": {} } }), hums());
    let wind = json!({ "sound": "assets/wind.wav", "position": [10, 0, 0], "hasPosition": true });
    scene
        .run(1)
        .call("audio.play", wind)
        .call("audio.play", json!({ "sound": "assets/wind.wav" }))
        .run(1);
    scene.world().shift_origin(IVec3::new(1000, 0, 0));
    assert_eq!(Vec::from_iter(scene.run(2).playing().iter().map(|it| it.volume)), [0.5, 1.0]);
    scene.world().enter_level("other.level.json", &[], &[]).unwrap();
    assert_eq!(Vec::from_iter(scene.run(1).playing().iter().map(|it| it.volume)), [1.0]);
}

#[test]
fn listening_changes_no_hash() {
    let definitions = json!({
        SOUNDS: { "sounds": [{ "name": "hum", "pitchSpread": 3, "volumeSpread": 0.5, "tones": ping() }] },
        MUSIC: { "autoplay": true, "layers": [{ "name": "a", "sound": "hum", "notes": "0 1" }] },
    });
    let mut scene = Scene::new(json!({ "fire": at([1.0; 3]) }), definitions.clone());
    let mut deaf = Engine::new(game(json!({ "fire": at([1.0; 3]) }), definitions), 0).unwrap();
    (0..200).for_each(|_| tick(&mut deaf));
    assert_eq!(scene.run(200).engine.hash(), deaf.hash());
    let played = scene.played("hum");
    assert!(played.len() > 12 && played.windows(2).all(|it| it[0].volume != it[1].volume));
}

#[test]
fn the_smallest_zone_around_the_listener_is_the_room() {
    let zone = |size: f32, seconds: f32| json!({ "Transform": {}, "ReverbZone": { "size": [size, size, size], "seconds": seconds, "wet": 1 } });
    let ear = json!({ "Transform": {}, "AudioListener": {} });
    let mut page =
        Page::new(json!({ "hall": zone(20.0, 3.0), "niche": zone(2.0, 0.5), "ear": ear }), hums());
    for x in [0.0, 5.0, 11.0, 11.0, 30.0] {
        let world = page.engine.world_mut();
        world.insert(world.find("ear").unwrap(), Transform::at(Vec3::new(x, 0.0, 0.0)));
        page.frame(0.02);
    }
    let room = |command: &Command| match *command {
        Command::Room { wet, seconds, .. } => Some((wet, seconds)),
        _ => None,
    };
    let rooms = Vec::from_iter(page.commands.iter().filter_map(room));
    assert_eq!(rooms, [(1.0, 0.5), (1.0, 3.0), (0.5, 3.0), (0.0, 3.0)]);
}

#[test]
fn a_condition_is_about_the_entity_of_the_event_even_when_that_is_gone() {
    let trigger = |event| json!({ "event": event, "when": "PlayerInput", "sound": "cry" });
    let definitions = json!({ SOUNDS: {
        "sounds": [{ "name": "cry", "tones": ping() }],
        "triggers": [trigger("Died"), trigger("MusicBeat")],
    } });
    let mut scene = Scene::new(json!({ "hero": { "PlayerInput": {} }, "foe": {} }), definitions);
    let foe = scene.run(1).world().find("foe").unwrap();
    scene.emit("Died", json!({ "entity": "foe", "source": "hero" })).world().destroy(foe);
    assert_eq!(scene.run(1).played("cry").len(), 0);
    assert_eq!(scene.emit("Died", json!({})).run(1).played("cry").len(), 0);
    assert_eq!(scene.emit("Died", json!({ "entity": "hero" })).run(1).played("cry").len(), 1);
    assert_eq!(scene.emit("MusicBeat", json!({})).run(1).played("cry").len(), 2);
}

#[test]
fn a_sound_follows_an_entity_that_is_not_there_until_its_system_ends() {
    let mut scene = Scene::new(json!({}), hums());
    let world = scene.run(1).world();
    let batch = world.prepare(&[Default::default()]).unwrap();
    let id = batch.ids().next().unwrap();
    world.call("audio.play", &json!({ "sound": "hum", "entity": id })).unwrap();
    world.commit(batch);
    world.insert(id, Transform::at(Vec3::new(8.0, 0.0, 0.0)));
    let heard = scene.run(1).playing();
    assert_eq!((heard[0].volume, heard[0].pan), (0.25, 0.85));
}

#[test]
fn what_is_out_of_range_takes_no_cooldown_and_no_degree() {
    let definitions = json!({ SOUNDS: {
        "sounds": [{ "name": "thud", "cooldown": 1, "tones": ping() }],
        "triggers": [{ "event": "Landed", "sound": "thud", "degrees": [0, 3] }],
    } });
    let entities = json!({ "far": { "Transform": { "position": [99, 0, 0] } }, "near": {} });
    let mut scene = Scene::new(entities, definitions);
    for entity in ["far", "near", "near"] {
        scene.emit("Landed", json!({ "entity": entity })).run(1);
    }
    assert_eq!(Vec::from_iter(scene.played("thud").iter().map(|it| (it.tick, it.note))), [(1, 60)]);
}

#[test]
fn a_place_in_the_last_tick_of_a_level_is_not_heard_in_the_next() {
    let mut scene = Scene::new(json!({}), hums());
    let placed = json!({ "sound": "hum", "hasPosition": true });
    assert_eq!(scene.call("audio.play", placed.clone()).run(2).names(), ["hum"]);
    let world = scene.world();
    world.call("audio.play", &placed).unwrap();
    world.call("audio.play", &json!({ "sound": "assets/wind.wav" })).unwrap();
    world.enter_level("other.level.json", &[], &[]).unwrap();
    assert_eq!(scene.run(1).names(), ["assets/wind.wav"]);
}

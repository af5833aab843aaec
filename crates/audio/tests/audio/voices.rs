//! The voice limit, buses, and pauses.

use crate::*;

fn fire(sound: &str) -> Value {
    json!({ "fire": { "Transform": {}, "AudioSource": { "sound": sound } } })
}

fn gain(scene: &Scene, bus: &str) -> f64 {
    let status = scene.ear.mixer().status(scene.engine.world());
    let mut buses = status["buses"].as_array().unwrap().iter();
    buses.find(|it| it["name"] == bus).unwrap()["gain"].as_f64().unwrap()
}

#[test]
fn priority_takes_a_voice_and_a_loop_comes_back() {
    let definitions = json!({
        MIXER: { "voices": 2 },
        SOUNDS: { "sounds": [
            { "name": "hum", "tones": hum() },
            { "name": "alarm", "priority": 1, "tones": ping() },
            { "name": "tick", "priority": -1, "tones": ping() },
        ] },
    });
    let mut scene = Scene::new(fire("hum"), definitions);
    let mut play = |sound: &str| scene.call("audio.play", json!({ "sound": sound })).run(2).names();
    assert_eq!(play("tick"), ["tick", "hum"]);
    assert_eq!(play("alarm"), ["hum", "alarm"]);
    assert_eq!(play("tick"), ["hum", "alarm"]);
    assert_eq!(play("alarm"), ["alarm", "alarm"]);
    assert_eq!(scene.run(70).names(), ["hum"]);
    assert_eq!((scene.played("hum").len(), scene.played("tick").len()), (2, 1));
}

#[test]
fn of_a_thousand_sources_the_nearest_are_heard() {
    let source = |it: u32| {
        (
            format!("s{it}"),
            json!({ "Transform": { "position": [6.0 + f64::from(1000 - it) * 0.01, 0, 0] }, "AudioSource": { "file": "assets/wind.wav" } }),
        )
    };
    let mut scene = Scene::new((0..1000).map(source).collect(), json!({}));
    let playing = scene.run(5).playing();
    assert_eq!((playing.len(), scene.played("assets/wind.wav").len()), (32, 32));
    assert!(playing.iter().all(|it| it.volume > 5.0 / 6.33));
}

#[test]
fn one_more_of_a_sound_ends_its_oldest() {
    let definitions =
        json!({ SOUNDS: { "sounds": [{ "name": "shot", "voices": 2, "tones": ping() }] } });
    let mut scene = Scene::new(json!({}), definitions);
    for volume in [1, 2, 3] {
        scene.call("audio.play", json!({ "sound": "shot", "volume": volume })).run(1);
    }
    assert_eq!(Vec::from_iter(scene.playing().iter().map(|it| it.volume)), [2.0, 3.0]);
}

#[test]
fn a_bus_ducks_under_the_voices_below_another() {
    let definitions = json!({
        MIXER: {
            "buses": [{ "name": "radio", "parent": "voice" }, { "name": "master", "volume": 0.5 }],
            "ducking": [{ "volume": 0.25 }],
        },
        SOUNDS: { "sounds": [{ "name": "call", "bus": "radio", "tones": ping() }] },
    });
    let mut scene = Scene::new(json!({}), definitions);
    assert_eq!(gain(scene.run(1), "music"), 0.5);
    scene.call("audio.play", json!({ "sound": "call" })).run(1);
    assert_eq!((gain(&scene, "music"), gain(&scene, "effects")), (0.125, 0.5));
    assert_eq!(gain(scene.run(70), "music"), 0.5);
}

#[test]
fn a_file_goes_on_from_where_it_was_paused_and_a_menu_sounds_meanwhile() {
    let definitions = json!({ SOUNDS: { "sounds": [{ "name": "click", "tones": ping() }] } });
    let mut page = Page::new(fire("assets/wind.wav"), definitions);
    (0..50).for_each(|_| page.frame(0.02));
    page.clock.set_paused(true);
    page.commands.clear();
    page.frame(0.02);
    assert!(matches!(page.commands[..], [Command::Stop { .. }]));
    assert!(page.mixer.play(page.engine.world(), "click"));
    page.run(5.0);
    assert_eq!(page.starts().len(), 1);
    page.clock.set_paused(false);
    page.frame(0.02);
    let Some(&Command::File { offset, is_looped: true, .. }) = page.commands.last() else {
        panic!()
    };
    assert_near(offset, 1.0, 0.02);
}

#[test]
fn a_change_of_volume_does_not_restart_a_loop_but_a_change_of_tone_does() {
    let file = |volume: f32, pitch: f32| json!({ SOUNDS: { "sounds": [{ "name": "hum", "volume": volume, "tones": [{ "sustain": 1, "pitch": pitch }] }] } });
    let mut scene = Scene::new(fire("hum"), file(1.0, 0.0));
    scene.run(2).engine.redefine(&serde_json::from_value(file(0.5, 0.0)).unwrap());
    assert_eq!((scene.run(2).playing()[0].volume, scene.played("hum").len()), (0.5, 1));
    scene.engine.redefine(&serde_json::from_value(file(0.5, 7.0)).unwrap());
    assert_eq!((scene.run(2).playing().len(), scene.played("hum").len()), (1, 2));
}

#[test]
fn a_struck_tone_repeats_if_its_source_loops_and_else_plays_once() {
    let definitions = json!({ SOUNDS: { "sounds": [{ "name": "drip", "tones": [{ "attack": 0.1, "decay": 0.4 }] }] } });
    let mut scene = Scene::new(fire("drip"), definitions);
    let times = Vec::from_iter(scene.run(100).played("drip").iter().map(|it| it.seconds));
    assert_eq!(times.len(), 4);
    times.windows(2).for_each(|it| assert_near(it[1] - it[0], 0.5, 1e-6));
    scene.edit::<trefoil_audio::AudioSource>("fire").r#loop = Flag::OFF;
    assert_eq!(scene.run(200).played("drip").len(), 5);
}

#[test]
fn a_loop_takes_the_note_that_is_saved() {
    let file = |note: u8| json!({ SOUNDS: { "sounds": [{ "name": "hum", "midiNote": note, "tones": hum() }] } });
    let mut scene = Scene::new(fire("hum"), file(60));
    scene.run(2).engine.redefine(&serde_json::from_value(file(48)).unwrap());
    assert_eq!(Vec::from_iter(scene.run(2).playing().iter().map(|it| it.note)), [48]);
}

#[test]
fn a_solo_goes_with_its_bus() {
    let mut page = Page::new(json!({}), json!({ MIXER: { "buses": [{ "name": "radio" }] } }));
    let music = |page: &mut Page| {
        page.frame(0.02);
        page.mixer.status(page.engine.world())["buses"][1]["gain"].as_f64()
    };
    assert_eq!(music(&mut page), Some(1.0));
    page.mixer.monitor("radio", false, true, None);
    assert_eq!(music(&mut page), Some(0.0));
    page.engine.redefine(&serde_json::from_value(json!({ MIXER: {} })).unwrap());
    assert_eq!(music(&mut page), Some(1.0));
}

#[test]
fn a_tick_that_runs_during_a_pause_is_heard_then() {
    let mut page = Page::new(json!({}), json!({}));
    for steps in 1..=3 {
        page.engine.world_mut().call("audio.play", &json!({ "sound": "assets/wind.wav" })).unwrap();
        page.clock.step();
        page.run(0.2);
        assert_eq!(page.starts().len(), steps);
    }
    page.commands.clear();
    page.clock.set_paused(false);
    page.run(0.2);
    assert_eq!(page.commands, []);
    page.clock.set_paused(true);
    page.frame(0.02);
    assert!(matches!(page.commands[..], [Command::Stop { .. }, _, _]));
}

#[test]
fn a_change_of_volume_during_a_pause_plays_a_sample_through_that_bus() {
    let sounds = json!([{ "name": "ui.move", "bus": "ui", "tones": ping() }]);
    let mut page = Page::new(json!({}), json!({ SOUNDS: { "sounds": sounds } }));
    for (is_paused, volume) in [(false, 0.9), (true, 0.9), (true, 0.5)] {
        page.clock.set_paused(is_paused);
        page.frame(0.02);
        page.mixer.set_volume(page.engine.world(), "music", volume);
        page.frame(0.02);
    }
    assert_eq!(page.starts().len(), 1);
    assert!(page.commands.iter().any(|it| matches!(it, Command::Start { bus: 1, .. })));
}

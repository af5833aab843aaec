//! The beat, and the notes that are laid on it.

use trefoil_audio::{MusicBeat, MusicClock};

use crate::*;

/// A piece that plays by itself, with the sound `ping`.
pub fn piece(tempo: u32, layers: Value) -> Value {
    json!({
        SOUNDS: { "sounds": [{ "name": "ping", "midiChannel": 2, "tones": [{ "decay": 0.1 }] }] },
        MUSIC: { "autoplay": true, "tempo": tempo, "root": "d", "scale": "minor", "layers": layers },
    })
}

pub fn beats() -> Value {
    json!([{ "name": "beat", "sound": "ping", "notes": "0", "step": "beat" }])
}

fn beats_of(engine: &Engine) -> f64 {
    let clock = engine.world().resource::<MusicClock>();
    f64::from(clock.bar * clock.beats_per_bar + clock.beat) + f64::from(clock.phase)
}

#[test]
fn the_beat_is_exact_and_goes_on_through_a_change_of_tempo_and_a_snapshot() {
    let mut scene = Scene::new(json!({}), piece(97, json!([])));
    let mut count = 0;
    for _ in 0..=3600 {
        count += scene.run(1).world().events::<MusicBeat>().count();
    }
    assert_eq!((count, beats_of(&scene.engine)), (98, 97.0));
    scene.call("music.setTempo", json!({ "tempo": 180 })).run(10);
    assert_eq!(beats_of(&scene.engine), 97.5);

    let mut twin = Engine::restore(scene.engine.game().clone(), &scene.engine.snapshot()).unwrap();
    (0..50).for_each(|_| tick(&mut twin));
    assert_eq!((scene.run(50).engine.hash(), beats_of(&twin)), (twin.hash(), 100.0));
    scene.call("music.play", json!({})).run(5);
    assert_eq!(*scene.world().resource::<MusicClock>(), MusicClock::default());
}

#[test]
fn a_pattern_gives_degrees_chords_hits_and_rests() {
    let layers =
        json!([{ "name": "a", "sound": "ping", "notes": "0 - 2+7? . | x -1", "octave": -1 }]);
    let mut scene = Scene::new(json!({}), piece(120, layers));
    let played = scene.run(90).played("ping");
    let brief =
        |it: &&Heard| (((it.seconds - played[0].seconds) * 4.0).round() as u32, it.note, it.volume);
    let expected =
        [(0, 50, 1.0), (2, 53, 0.5), (2, 62, 0.5), (4, 60, 1.0), (5, 48, 1.0), (6, 50, 1.0)];
    assert_eq!(Vec::from_iter(played.iter().map(brief)), expected);
}

#[test]
fn layers_come_and_go_on_the_bar() {
    let layers = json!([{ "name": "late", "sound": "ping", "notes": "0", "step": "beat", "when": "Quest.found >= 1" }]);
    let mut scene = Scene::new(json!({}), piece(120, layers));
    scene
        .run(40)
        .set_found(1)
        .run(130)
        .call("music.setLayer", json!({ "layer": "late", "on": false }));
    let times =
        Vec::from_iter(scene.run(300).played("ping").iter().map(|it| (it.seconds * 2.0).round()));
    assert_eq!(times, [4.0, 5.0, 6.0, 7.0]);
    let fault = scene.world().call("music.setLayer", &json!({ "layer": "lat" })).unwrap_err();
    assert_eq!((&*fault.code, &*fault.remedy), ("T1102", "Did you mean \"late\"?"));
}

#[test]
fn a_looped_layer_joins_in_step_with_the_piece() {
    let layers = json!([{ "name": "stem", "sound": "assets/wind.wav", "on": false }]);
    let mut page = Page::new(json!({}), piece(120, layers));
    page.run(2.5);
    page.engine.world_mut().call("music.setLayer", &json!({ "layer": "stem" })).unwrap();
    page.run(8.0);
    let offset = |command: &Command| match *command {
        Command::File { offset, .. } => Some(offset),
        _ => None,
    };
    let offsets = Vec::from_iter(page.commands.iter().filter_map(offset));
    assert_eq!(offsets.len(), 1);
    assert_near(offsets[0], 4.0, 1e-6);
}

#[test]
fn uneven_frames_move_no_note() {
    let mut page = Page::new(json!({}), piece(120, beats()));
    for turn in 0..20 {
        page.run(0.73);
        let note =
            json!({ "sound": "ping", "quantize": "eighth", "degree": turn, "hasDegree": true });
        page.engine.world_mut().call("audio.play", &note).unwrap();
    }
    let starts = page.starts();
    assert!(starts.len() > 45);
    let eighths = starts.iter().map(|at| (at - starts[0]) * 4.0);
    eighths.for_each(|it| assert_near(it, it.round(), 1e-6));
}

#[test]
fn the_music_stays_with_the_ticks_when_the_clocks_drift_apart() {
    for drift in [0.995, 1.005] {
        let mut page = Page { drift, ..Page::new(json!({}), piece(120, beats())) };
        page.run(60.0);
        let starts = page.starts();
        starts.windows(2).for_each(|it| assert_near(it[1] - it[0], 0.5, 0.004));
        let due = (starts.len() - 1) as f64 * 0.5 * drift;
        assert_near(starts[starts.len() - 1], due + 0.11, 0.06);
    }
}

#[test]
fn no_note_is_lost_or_doubled_by_a_pause_and_a_time_scale_changes_the_tempo() {
    let mut page = Page::new(json!({}), piece(120, beats()));
    page.run(0.93);
    page.clock.set_paused(true);
    page.run(3.0);
    assert_eq!(page.starts().len(), 2);
    page.clock.set_paused(false);
    page.run(1.2);
    assert_eq!(page.starts().len(), beats_of(&page.engine) as usize + 1);
    page.clock.set_scale(2.0);
    page.run(8.0);
    let starts = page.starts();
    assert_near(starts[starts.len() - 1] - starts[starts.len() - 2], 0.25, 0.002);
}

#[test]
fn after_a_long_stall_the_music_takes_up_where_the_ticks_are() {
    let mut page = Page::new(json!({}), piece(120, beats()));
    page.run(1.2);
    page.frame(10.0);
    page.run(1.0);
    let starts = page.starts();
    assert_eq!(starts.len(), beats_of(&page.engine) as usize + 1);
    assert!(starts[3] > 11.2);
}

#[test]
fn a_note_that_is_asked_for_in_the_tick_of_a_line_sounds_on_that_line() {
    let cases = [
        (59.94, 1.0, 1.0, 120, "beat"),
        (59.94, 1.001, 1.0, 97, "beat"),
        (59.94, 0.999, 1.0, 97, "beat"),
        (30.0, 1.0, 1.0, 133, "beat"),
        (144.0, 1.0, 1.0, 360, "sixteenth"),
        (59.94, 1.0, 0.25, 240, "beat"),
    ];
    for (hertz, drift, speed, tempo, quantize) in cases {
        let mut page = Page { drift, ..Page::new(json!({}), piece(tempo, beats())) };
        page.clock.set_scale(speed);
        let note = json!({ "sound": "ping", "quantize": quantize });
        for _ in 0..(40.0 * hertz) as u32 {
            for _ in 0..page.clock.advance(1.0 / hertz) {
                let world = page.engine.world_mut();
                if world.events::<MusicBeat>().next().is_some() {
                    world.call("audio.play", &note).unwrap();
                }
                tick(&mut page.engine);
                page.mixer.observe(page.engine.world());
            }
            page.sound(1.0 / hertz);
        }
        // Each of the layer's notes is joined by the one that was asked for on its beat.
        let starts = page.starts();
        assert!(starts.len() > 70);
        for pair in starts.chunks_exact(2) {
            assert!((pair[0] - pair[1]).abs() < 0.005, "{pair:?} at {hertz} Hz and {tempo} bpm");
        }
    }
}

#[test]
fn a_looped_layer_moves_to_the_bus_that_is_saved() {
    let file = |bus| piece(120, json!([{ "name": "a", "sound": "assets/wind.wav", "bus": bus }]));
    let mut scene = Scene::new(json!({}), file("music"));
    scene.run(20).engine.redefine(&serde_json::from_value(file("voice")).unwrap());
    assert_eq!(Vec::from_iter(scene.run(5).playing().into_iter().map(|it| it.bus)), ["voice"]);
}

//! The messages that a MIDI port gets.

use crate::music::{beats, piece};
use crate::*;

/// In the order in which a port sends them.
fn messages(commands: &[Command]) -> Vec<(f64, Vec<u8>)> {
    let message = |command: &Command| match *command {
        Command::Midi { at, bytes, length } => Some((at, bytes[..length].to_vec())),
        _ => None,
    };
    let mut messages = Vec::from_iter(commands.iter().filter_map(message));
    messages.sort_by(|a, b| a.0.total_cmp(&b.0));
    messages
}

fn times(messages: &[(f64, Vec<u8>)], status: u8) -> Vec<f64> {
    messages.iter().filter(|it| it.1[0] == status).map(|it| it.0).collect()
}

#[test]
fn nothing_is_sent_unless_it_is_asked_for() {
    let mut page = Page::new(json!({}), piece(120, beats()));
    page.run(1.0);
    assert_eq!(messages(&page.commands), []);
}

#[test]
fn the_clock_has_24_pulses_a_beat_and_every_note_ends() {
    let mut page = Page::new(json!({}), piece(120, beats()));
    page.mixer.set_midi(true);
    page.run(2.1);
    let farewell = page.mixer.set_midi(false);
    page.commands.extend(farewell);
    let messages = messages(&page.commands);
    let first = Vec::from_iter(messages[..3].iter().map(|it| it.1.as_slice()));
    assert_eq!(first, [&[0xfa][..], &[0xf8], &[0x91, 62, 100]]);
    let (clocks, notes) = (times(&messages, 0xf8), times(&messages, 0x91));
    clocks.windows(2).for_each(|it| assert_near(it[1] - it[0], 0.5 / 24.0, 1e-9));
    assert_eq!(notes, Vec::from_iter(clocks.iter().copied().step_by(24)));
    assert_eq!((notes.len(), times(&messages, 0x81).len()), (5, 5));
    assert_eq!(messages.last().unwrap().1, [0xfc]);
}

#[test]
fn after_a_pause_the_other_end_is_told_where_to_go_on() {
    let mut page = Page::new(json!({}), piece(120, beats()));
    page.mixer.set_midi(true);
    page.run(1.0);
    page.clock.set_paused(true);
    page.run(1.0);
    let before = messages(&std::mem::take(&mut page.commands));
    assert_eq!(before.last().unwrap().1, [0xfc]);
    page.clock.set_paused(false);
    page.run(1.0);
    let sixteenth = times(&before, 0xf8).len().div_ceil(6) as u8;
    let after = Vec::from_iter(messages(&page.commands).into_iter().map(|it| it.1).take(3));
    assert_eq!(after, [vec![0xf2, sixteenth, 0], vec![0xfb], vec![0xf8]]);
}

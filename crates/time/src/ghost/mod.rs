//! Ghosts: named tracks, the recording of entities into them, and the calls that manage them.

mod haunt;
mod track;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;
use trefoil_core::{TICK_RATE, suggest};

use crate::kept::origin;
use crate::saved;
pub use haunt::{Ghost, GhostFinished};
use track::Track;

const MAX_TRACKS: usize = 64;
const MAX_NAME_BYTES: usize = 256;

record! {
    /// A recording to start.
    struct GhostRecording {
        /// Whose poses it takes.
        entity: EntityId = EntityId::NONE,
        /// The name of the track, which it replaces.
        track: Text = Text::EMPTY,
        /// The poses in a second. Each stands for a whole number of ticks.
        rate: f32 = 10.0 => range(1.0, TICK_RATE.into()).unit("1/s"),
    }
}

record! {
    /// Names a ghost's track.
    struct GhostTrack {
        /// Its name.
        track: Text = Text::EMPTY,
    }
}

record! {
    /// A track to copy.
    struct GhostCopy {
        /// Its name.
        from: Text = Text::EMPTY,
        /// The name of the copy, which replaces any track of that name.
        to: Text = Text::EMPTY,
    }
}

record! {
    /// A track as text.
    struct GhostText {
        /// Its name.
        track: Text = Text::EMPTY,
        /// Its poses.
        text: Text = Text::EMPTY,
    }
}

record! {
    /// How far a track has come.
    struct GhostProgress {
        /// Its length.
        ticks: i32 = 0,
        /// Whether it is still growing.
        recording: Flag = Flag::OFF,
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Tracks {
    by_name: BTreeMap<String, Rc<Track>>,
    /// The entity that each growing track follows.
    recording: BTreeMap<String, EntityId>,
    /// A hash of every change, which stands for the state without a walk over it.
    history: u64,
}

impl Tracks {
    /// Stores or removes a track, which ends its recording. `hash` stands for its content.
    fn put(&mut self, name: &str, track: Option<Rc<Track>>, hash: u64) -> Result<(), Diagnostic> {
        let has_room = self.by_name.len() < MAX_TRACKS || self.by_name.contains_key(name);
        match track {
            Some(track) if has_room && (1..=MAX_NAME_BYTES).contains(&name.len()) => {
                self.by_name.insert(name.to_owned(), track)
            }
            Some(_) => {
                let cause = format!(
                    "A game has {MAX_TRACKS} tracks at most, with names of 1 to {MAX_NAME_BYTES} bytes."
                );
                let remedy = "Use a few short names, and remove the tracks that are done with.";
                return Err(Diagnostic::error("T0907", cause, remedy));
            }
            None => self.by_name.remove(name),
        };
        self.recording.remove(name);
        self.history = Digest::seeded(self.history).text(name).add(hash).finish();
        Ok(())
    }

    fn get(&self, name: &str) -> Result<&Rc<Track>, Diagnostic> {
        self.by_name.get(name).ok_or_else(|| {
            let remedy = if self.by_name.is_empty() {
                "Record or import it first.".to_owned()
            } else {
                suggest(name, self.by_name.keys().map(String::as_str))
            };
            Diagnostic::error("T0907", format!("There is no track \"{name}\"."), remedy)
        })
    }

    /// Adds this tick to each growing track. A recording ends with its entity, or when it is full.
    fn record(&mut self, world: &World) {
        self.recording.retain(|name, &mut id| {
            let track = self.by_name.get_mut(name).filter(|_| world.is_alive(id));
            let Some(track) = track else { return false };
            let sample = track::sample(&world.pose(id), origin(world));
            let mut digest = Digest::seeded(self.history);
            self.history = sample.iter().fold(&mut digest, |it, &n| it.add(n as u32)).finish();
            Rc::make_mut(track).extend(sample)
        });
    }
}

impl State for Tracks {
    fn name(&self) -> &'static str {
        "ghost tracks"
    }

    fn hash(&self) -> u64 {
        self.history.wrapping_add(self.recording.len() as u64)
    }

    fn save(&self) -> Vec<u8> {
        saved::save(self)
    }

    fn restore(&mut self, bytes: &[u8], _: &World) -> Result<(), Diagnostic> {
        *self = saved::load(bytes, |it: &Self| it.by_name.values().all(|track| track.is_sound()))?;
        Ok(())
    }

    fn level_ended(&mut self, _: &mut World) {
        self.recording.clear();
    }
}

pub(crate) fn declare(app: &mut App) {
    app.register::<Ghost>().register::<GhostFinished>().state(Tracks::default());
    app.call("ghosts.record", "Starts to record an entity's poses.", record)
        .call("ghosts.stop", "Ends a recording, and keeps its track.", stop)
        .call("ghosts.progress", "Says how long a track is, if there is one.", progress)
        .call("ghosts.copy", "Copies a track as it is now.", copy)
        .call("ghosts.remove", "Forgets a track.", remove)
        .call("ghosts.export", "Writes a track as text.", export)
        .call("ghosts.import", "Reads a track from text.", import);
    app.early_system(Stage::Fixed, "ghosts.disembody", haunt::disembody);
    app.early_system(Stage::Late, "ghosts.play", haunt::play);
    app.system(Stage::Late, "ghosts.record", |world| {
        world.with_state(|world, tracks: &mut Tracks| tracks.record(world));
    });
}

fn record(world: &mut World, order: GhostRecording) -> Result<(), Diagnostic> {
    let interval = (TICK_RATE as f32 / order.rate).round() as u32;
    world.with_state(|world, tracks: &mut Tracks| {
        let name = world.arena.text(order.track);
        let hash = u64::from(order.entity.0) << 32 | u64::from(interval);
        tracks.put(name, Some(Rc::new(Track::new(interval))), hash)?;
        tracks.recording.insert(name.to_owned(), order.entity);
        Ok(())
    })
}

fn stop(world: &mut World, GhostTrack { track }: GhostTrack) -> Result<(), Diagnostic> {
    world.with_state(|world, tracks: &mut Tracks| tracks.recording.remove(world.arena.text(track)));
    Ok(())
}

fn progress(
    world: &mut World,
    GhostTrack { track }: GhostTrack,
) -> Result<Option<GhostProgress>, Diagnostic> {
    let (tracks, name) = (world.state::<Tracks>(), world.arena.text(track));
    let recording = tracks.recording.contains_key(name).into();
    Ok(tracks
        .by_name
        .get(name)
        .map(|track| GhostProgress { ticks: track.ticks() as i32, recording }))
}

fn copy(world: &mut World, order: GhostCopy) -> Result<(), Diagnostic> {
    world.with_state(|world, tracks: &mut Tracks| {
        let [from, to] = [order.from, order.to].map(|name| world.arena.text(name));
        let track = Rc::clone(tracks.get(from)?);
        tracks.put(to, Some(track), Digest::default().text(from).finish())
    })
}

fn remove(world: &mut World, GhostTrack { track }: GhostTrack) -> Result<(), Diagnostic> {
    world.with_state(|world, tracks: &mut Tracks| tracks.put(world.arena.text(track), None, 0))
}

fn export(world: &mut World, GhostTrack { track }: GhostTrack) -> Result<GhostText, Diagnostic> {
    world.check_room()?;
    let text = world.state::<Tracks>().get(world.arena.text(track))?.to_text();
    Ok(GhostText { track, text: world.arena.add_text(&text) })
}

fn import(world: &mut World, order: GhostText) -> Result<(), Diagnostic> {
    world.with_state(|world, tracks: &mut Tracks| {
        let [name, text] = [order.track, order.text].map(|text| world.arena.text(text));
        let track = Track::from_text(text).ok_or_else(|| {
            let cause = format!("The text for \"{name}\" is not a track, or is damaged.");
            Diagnostic::error("T0908", cause, "Pass all of a text that `ghosts.export` gave.")
        })?;
        tracks.put(name, Some(Rc::new(track)), Digest::default().text(text).finish())
    })
}

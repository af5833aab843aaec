//! Writes a run down: where it started, all that came in, and the hash after every tick.

use serde::{Deserialize, Serialize};
use trefoil_core::{Diagnostic, HashPart, TICK_RATE, World, WorldHash};

use crate::envelope::REPLAY;
use crate::fingerprint::Fingerprint;
use crate::log::Entry;
use crate::{Engine, Scripts};

/// A recording ends here, so that a game left running does not fill the memory.
const MAX_TICKS: usize = 4 * 60 * 60 * TICK_RATE as usize;
/// It also ends once its messages hold this many bytes.
const MAX_MESSAGE_BYTES: usize = 256 << 20;

/// The hash after one tick.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TickHash {
    pub whole: u64,
    /// The parts that differ from the tick before, by their place in [`Recording::part_names`].
    pub changed: Box<[(u32, HashPart)]>,
}

/// A run that [`Engine::replay`] can repeat and check.
#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    pub(crate) made_with: Fingerprint,
    pub(crate) level: String,
    pub(crate) seed: u64,
    pub(crate) first_tick: u32,
    /// The snapshot to start from, if the recording began after the game did.
    pub(crate) start: Option<Vec<u8>>,
    /// The scripts to start with, kept once a swap shows that the project's have moved on.
    #[serde(with = "trefoil_core::as_json")]
    pub(crate) first_scripts: Option<Scripts>,
    pub(crate) entries: Vec<(u32, Entry)>,
    pub(crate) part_names: Vec<String>,
    pub(crate) hashes: Vec<TickHash>,
}

impl Recording {
    /// Reads a replay file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Diagnostic> {
        REPLAY.open(bytes)
    }

    /// The path of the level that was played.
    pub fn level(&self) -> &str {
        &self.level
    }

    /// The tick after the last that was recorded.
    pub(crate) fn end_tick(&self) -> u32 {
        self.first_tick.saturating_add(self.hashes.len() as u32)
    }
}

pub(crate) struct Recorder {
    pub recording: Recording,
    last_parts: Vec<HashPart>,
    message_bytes: usize,
}

impl Recorder {
    pub fn note_tick(&mut self, world: &mut World, hash: &WorldHash) {
        if self.is_full() {
            let cause = "The recording has reached its limit of four hours, or of 256 MiB of \
                messages, and ends here.";
            world.report(Diagnostic::warning(
                "T0605",
                cause,
                "Start the game again to record more.",
            ));
            return;
        }
        if self.last_parts.len() != hash.parts.len() {
            self.last_parts.resize(hash.parts.len(), HashPart::default());
            self.recording.part_names = world.hash_part_names().map(str::to_owned).collect();
        }
        let parts = (0..).zip(hash.parts.iter().copied());
        let changed = parts.filter(|&(index, part)| self.last_parts[index as usize] != part);
        self.recording.hashes.push(TickHash { whole: hash.whole, changed: changed.collect() });
        self.last_parts.copy_from_slice(&hash.parts);
    }

    /// Forgets every tick from `tick` on, and all but the first `entries` of the log.
    pub fn cut(&mut self, tick: u32, entries: usize) {
        let recording = &mut self.recording;
        recording.hashes.truncate(tick.saturating_sub(recording.first_tick) as usize);
        recording.entries.truncate(entries);
        self.message_bytes = recording.entries.iter().map(|(_, entry)| message_bytes(entry)).sum();
        // The next tick names the parts anew, since later scripts may have declared more.
        self.last_parts.clear();
        for &(index, part) in recording.hashes.iter().flat_map(|tick| &tick.changed) {
            let index = index as usize;
            self.last_parts.resize(self.last_parts.len().max(index + 1), HashPart::default());
            self.last_parts[index] = part;
        }
        recording.part_names.truncate(self.last_parts.len());
    }

    fn is_full(&self) -> bool {
        self.recording.hashes.len() == MAX_TICKS || self.message_bytes > MAX_MESSAGE_BYTES
    }
}

impl Engine {
    /// Starts to record, between two ticks, and forgets any earlier recording.
    pub fn record(&mut self) {
        self.record_from((self.world.tick() > 0).then(|| self.snapshot()));
    }

    /// `start` is a snapshot of this moment, unless the game is as it was loaded.
    pub(crate) fn record_from(&mut self, start: Option<Vec<u8>>) {
        let recording = Recording {
            made_with: Fingerprint::of(self, &self.game.scripts),
            level: self.game.level.clone(),
            seed: self.seed,
            first_tick: self.world.tick(),
            start,
            first_scripts: None,
            entries: Vec::new(),
            part_names: Vec::new(),
            hashes: Vec::new(),
        };
        self.recorder = Some(Recorder { recording, last_parts: Vec::new(), message_bytes: 0 });
        self.revisit = None;
        self.hash_every_tick();
    }

    /// The replay file of all since [`Engine::record`], if that was called.
    pub fn recording(&self) -> Option<Vec<u8>> {
        self.recorder.as_ref().map(|recorder| REPLAY.seal(&recorder.recording))
    }

    pub(crate) fn record_entry(&mut self, entry: Entry) {
        let Some(recorder) = self.recorder.as_mut().filter(|recorder| !recorder.is_full()) else {
            return;
        };
        if matches!(entry, Entry::Swap(_)) {
            recorder.recording.first_scripts.get_or_insert_with(|| self.game.scripts.clone());
        }
        recorder.message_bytes += message_bytes(&entry);
        recorder.recording.entries.push((self.world.tick(), entry));
    }
}

fn message_bytes(entry: &Entry) -> usize {
    match entry {
        Entry::Saves(trefoil_save::News::Found(_, contents)) => contents.len(),
        _ => entry.message().map_or(0, |it| size_of::<Entry>() + it.bytes()),
    }
}

//! The tree of buses and their gains. A bus keeps its index when the mixer's file changes, so the
//! voices on it play on.

use super::Command;
use crate::bank::Bank;
use crate::form::{DuckForm, USUAL_BUSES};

const MASTER: usize = 0;
const UI: usize = 4;
/// How long a change of volume takes.
const FADER_SECONDS: f32 = 0.03;

#[derive(Default)]
pub(super) struct Bus {
    pub name: String,
    pub parent: usize,
    /// Whether it is a usual one, or in the file now.
    pub exists: bool,
    /// The file's.
    volume: f32,
    /// The player's.
    pub setting: f32,
    /// In place of the file's, while a fader is dragged.
    pub preview: Option<f32>,
    pub is_muted: bool,
    pub is_solo: bool,
    /// What ducking leaves of it, and how long it takes to come back.
    pub duck: f32,
    release: f32,
    /// Whether a voice on it or below it sounds.
    is_active: bool,
    /// The parent and the gain that the host knows.
    pub sent: Option<(usize, f32)>,
}

#[derive(Default)]
pub(super) struct Buses {
    pub all: Vec<Bus>,
    /// Each with the bus that is ducked, and the one that it is under.
    ducks: Vec<(usize, usize, DuckForm)>,
}

impl Buses {
    pub fn follow(&mut self, bank: &Bank) {
        for name in USUAL_BUSES {
            self.named(name);
        }
        for (index, bus) in self.all.iter_mut().enumerate() {
            (bus.exists, bus.parent, bus.volume) = (index < USUAL_BUSES.len(), MASTER, 1.0);
            bus.preview = None;
        }
        for form in bank.arena.list(bank.mixer.buses) {
            let [index, parent] = [form.name, form.parent].map(|it| self.named(bank.text(it)));
            (self.all[index].exists, self.all[index].volume) = (true, form.volume);
            if index != MASTER && !self.is_within(parent, index) {
                self.all[index].parent = parent;
            }
        }
        self.ducks.clear();
        for &duck in bank.arena.list(bank.mixer.ducking) {
            let [bus, under] = [duck.bus, duck.under].map(|it| self.named(bank.text(it)));
            self.ducks.push((bus, under, duck));
        }
    }

    /// The index of a bus, which is made if it is new.
    pub fn named(&mut self, name: &str) -> usize {
        self.all.iter().position(|bus| bus.name == name).unwrap_or_else(|| {
            let name = name.to_owned();
            self.all.push(Bus { name, volume: 1.0, setting: 1.0, duck: 1.0, ..Bus::default() });
            self.all.len() - 1
        })
    }

    /// A bus and those that it plays through.
    fn path(&self, bus: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bus), |&it| (it != MASTER).then(|| self.all[it].parent))
    }

    fn is_within(&self, bus: usize, outer: usize) -> bool {
        self.path(bus).any(|it| it == outer)
    }

    /// Whether its sounds go on while the game is paused.
    pub fn ignores_pause(&self, bus: usize) -> bool {
        self.is_within(bus, UI)
    }

    /// All that lies between a bus and the speakers, as a factor.
    pub fn gain_of(&self, bus: usize) -> f32 {
        self.path(bus).map(|it| self.all[it].sent.map_or(1.0, |(_, gain)| gain)).product()
    }

    /// Ducks under the buses of the voices that sound, and tells the host what has changed.
    pub fn update(&mut self, sounding: &mut dyn Iterator<Item = usize>, out: &mut Vec<Command>) {
        self.all.iter_mut().for_each(|bus| bus.is_active = false);
        for mut bus in sounding {
            while !std::mem::replace(&mut self.all[bus].is_active, true) {
                bus = self.all[bus].parent;
            }
        }
        for index in 0..self.all.len() {
            let ducks = self.ducks.iter().filter(|it| it.0 == index && self.all[it.1].is_active);
            let deepest = ducks.map(|it| it.2).min_by(|a, b| a.volume.total_cmp(&b.volume));
            let is_silenced = self.all[index].is_muted || self.is_beside_solo(index);
            let bus = &mut self.all[index];
            let duck = deepest.map_or(1.0, |it| it.volume);
            let seconds = match deepest {
                _ if duck == bus.duck => FADER_SECONDS,
                Some(form) if duck < bus.duck => form.attack,
                _ => bus.release,
            };
            (bus.duck, bus.release) = (duck, deepest.map_or(bus.release, |it| it.release));
            // The square makes the player's slider even to the ear.
            let volume = bus.preview.unwrap_or(bus.volume) * bus.setting * bus.setting;
            let (parent, gain) = (bus.parent, if is_silenced { 0.0 } else { volume * duck });
            if bus.sent.replace((parent, gain)) != Some((parent, gain)) {
                out.push(Command::Bus { bus: index, parent, gain, seconds });
            }
        }
    }

    fn is_beside_solo(&self, bus: usize) -> bool {
        let is_solo = |&it: &usize| self.all[it].exists && self.all[it].is_solo;
        let mut solos = (0..self.all.len()).filter(is_solo).peekable();
        solos.peek().is_some()
            && !solos.any(|it| self.is_within(it, bus) || self.is_within(bus, it))
    }
}

//! Gathers what a tick asks of its saves. The engine acts on it once the tick's world is final.

use trefoil_core::Role;
use trefoil_core::prelude::*;
use trefoil_gameplay::PlayerInput;
use trefoil_physics::TriggerEntered;

use crate::{EraseSave, GameLoaded, LoadGame, SaveGame, SavedGames};

/// In one tick.
const MAX_REQUESTS: usize = 16;
/// A game that was saved at a point is loaded inside it, which is not reaching it again. Physics
/// has seen the character there within this many ticks.
const DEAF_TICKS: u8 = 3;
const MAX_NAME_BYTES: usize = 64;
const MAX_LABEL_BYTES: usize = 1024;

component! {
    /// Puts an entity that was spawned during play into saved games, with all its components and
    /// descendants. An entity of the level needs none.
    pub struct Persistent [persist] {}
}

component! {
    /// A checkpoint: a trigger that saves the game when a player's character enters it.
    pub struct SavePoint [persist] {
        /// The slot that it writes.
        slot: Text = Text::EMPTY => or("checkpoint"),
        /// What a list of saves shows for it.
        label: Text = Text::EMPTY,
    }
}

/// Something that a game has asked for.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the fields are those of the events")]
pub enum Request {
    /// See [`SaveGame`].
    Save { slot: String, label: String, only: Vec<String> },
    /// See [`LoadGame`]. The slot is empty if no game has been saved.
    Load { slot: String },
    /// See [`EraseSave`].
    Erase { slot: String },
}

pub(crate) struct Requests {
    /// Empty between ticks.
    heard: Vec<Request>,
    /// For how many more ticks save points are deaf.
    deaf_ticks: u8,
}

impl Default for Requests {
    /// A point where the game starts would replace the player's progress before they can continue.
    fn default() -> Self {
        Self { heard: Vec::new(), deaf_ticks: DEAF_TICKS + 1 }
    }
}

impl State for Requests {
    fn name(&self) -> &'static str {
        "saves"
    }

    fn hash(&self) -> u64 {
        self.deaf_ticks.into()
    }

    fn save(&self) -> Vec<u8> {
        vec![self.deaf_ticks]
    }

    fn restore(&mut self, bytes: &[u8], _: &World) -> Result<(), Diagnostic> {
        self.deaf_ticks = bytes.first().copied().unwrap_or_default();
        Ok(())
    }
}

/// Those of the tick that is ending: erasures, then saves, then loads.
pub fn take_requests(world: &mut World) -> Vec<Request> {
    world.with_state(|_, requests: &mut Requests| std::mem::take(&mut requests.heard))
}

/// Whether it can name a slot, and so a file on any system.
pub fn is_slot_name(name: &str) -> bool {
    let is_plain = |it: u8| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    (1..=MAX_NAME_BYTES).contains(&name.len()) && name.bytes().all(is_plain)
}

pub(crate) fn hear(world: &mut World) {
    world.with_state(|world, requests: &mut Requests| {
        let is_loaded = world.events::<GameLoaded>().next().is_some();
        requests.deaf_ticks =
            if is_loaded { DEAF_TICKS } else { requests.deaf_ticks.saturating_sub(1) };
        let asked = asked(world, requests.deaf_ticks == 0);
        requests.heard = sift(world, asked);
    });
}

/// Reports what is refused, and keeps one of each of the rest.
fn sift(world: &mut World, asked: Vec<Result<Request, Diagnostic>>) -> Vec<Request> {
    let mut heard = Vec::new();
    for request in asked {
        match request {
            Ok(request) if heard.contains(&request) => {}
            Ok(request) if heard.len() < MAX_REQUESTS => heard.push(request),
            Ok(_) => {
                let cause = format!("A tick can save, load or erase {MAX_REQUESTS} times at most.");
                world.report(refusal(cause, "Spread them over several ticks."));
                break;
            }
            Err(problem) => world.report(problem),
        }
    }
    heard
}

fn asked(world: &World, hears_points: bool) -> Vec<Result<Request, Diagnostic>> {
    let text = |text: Text| world.arena.text(text).to_owned();
    let erasures = world.events::<EraseSave>().map(|&EraseSave { slot }| {
        check_slot(world, slot).map(|()| Request::Erase { slot: text(slot) })
    });
    let reached = world
        .events::<TriggerEntered>()
        .filter(|it| hears_points && world.has::<PlayerInput>(it.body))
        .filter_map(|it| world.get::<SavePoint>(it.trigger))
        .map(|&SavePoint { slot, label }| SaveGame { slot, label, only: List::EMPTY });
    let saves = world.events::<SaveGame>().copied().chain(reached).map(|save| {
        let only = world.arena.list(save.only).iter().copied().map(text).collect();
        let (slot, label) = (text(save.slot), text(save.label));
        check_save(world, &save).map(|()| Request::Save { slot, label, only })
    });
    let loads = world.events::<LoadGame>().map(|&LoadGame { slot }| match slot == Text::EMPTY {
        true => Ok(Request::Load { slot: text(world.resource::<SavedGames>().latest) }),
        false => check_slot(world, slot).map(|()| Request::Load { slot: text(slot) }),
    });
    erasures.chain(saves).chain(loads).collect()
}

pub(crate) fn check_slot(world: &World, slot: Text) -> Result<(), Diagnostic> {
    let name = world.arena.text(slot);
    if is_slot_name(name) {
        return Ok(());
    }
    let start: String = name.chars().take(MAX_NAME_BYTES).collect();
    let remedy =
        format!("Use 1 to {MAX_NAME_BYTES} of a-z, 0-9, - and _, and put other text in the label.");
    Err(refusal(format!("{start:?} cannot name a slot."), &remedy))
}

pub(crate) fn check_save(world: &World, save: &SaveGame) -> Result<(), Diagnostic> {
    check_slot(world, save.slot)?;
    if world.arena.text(save.label).len() > MAX_LABEL_BYTES {
        let cause = format!("The label of a save is over {MAX_LABEL_BYTES} bytes.");
        return Err(refusal(cause, "Shorten it."));
    }
    let schemas = world.registry().schemas().iter();
    let resources = schemas.filter(|it| it.role == Role::Resource && !it.internal);
    let names = Vec::from_iter(resources.map(|it| it.name.as_str()));
    let mut wanted = world.arena.list(save.only).iter().map(|&name| world.arena.text(name));
    wanted.find(|name| !names.contains(name)).map_or(Ok(()), |name| {
        let remedy = trefoil_core::suggest(name, names);
        Err(refusal(format!("There is no resource {name:?} to save."), &remedy))
    })
}

fn refusal(cause: String, remedy: &str) -> Diagnostic {
    Diagnostic::error("T1701", cause, remedy)
}

//! A game's slots, in memory. It is all the storage that a test has. A host with real storage fills
//! it at the start and copies each change back, so a save that cannot be stored still lasts the visit.

use serde::{Deserialize, Serialize};

use crate::file::{self, Opened};
use crate::{Contents, News, SaveFault, Summary, is_slot_name};

/// Of one game.
pub const MAX_SLOTS: usize = 100;

/// The text of a slot's last save, and of the sound one before it. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct Copies {
    pub current: String,
    pub previous: String,
}

/// What a game wants of a slot.
#[derive(Clone, Debug)]
pub enum Errand {
    /// To save this in it.
    Write(String, Box<Contents>),
    /// To load it.
    Read(String),
    /// To empty it.
    Erase(String),
}

/// What a host is to store.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// The slot's name.
    pub slot: String,
    /// All that it holds now; `None` if it was erased.
    pub copies: Option<Copies>,
}

#[derive(Clone)]
struct Slot {
    summary: Summary,
    copies: Copies,
}

/// The slots, the latest first.
#[derive(Clone, Default)]
pub struct Vault(Vec<Slot>);

impl Copies {
    /// The latest copy that is not damaged, and what is to be said of it.
    fn best(&self) -> (&str, Result<Opened, SaveFault>, Option<SaveFault>) {
        match file::open(&self.current) {
            Err(SaveFault::Damaged) => {
                (&self.previous, file::open(&self.previous), Some(SaveFault::Recovered))
            }
            opened => (&self.current, opened, None),
        }
    }
}

impl Vault {
    /// One that holds what storage does.
    pub fn new(stored: Vec<Change>) -> Self {
        let mut vault = Self::default();
        for Change { slot, copies } in stored.into_iter().filter(|it| is_slot_name(&it.slot)) {
            let Some(copies) = copies else { continue };
            let slot = Slot { summary: summary(slot, &copies), copies };
            let place = vault.0.partition_point(|it| it.summary.saved_at > slot.summary.saved_at);
            vault.0.insert(place, slot);
        }
        vault
    }

    /// What it holds, for the game to know.
    pub fn slots(&self) -> News {
        News::Slots(self.0.iter().map(|it| it.summary.clone()).collect())
    }

    /// Does an errand at the time `unix_ms`. Gives the answers, and what storage must be told.
    pub fn serve(&mut self, errand: Errand, unix_ms: u64) -> (Vec<News>, Option<Change>) {
        let (Errand::Write(slot, _) | Errand::Read(slot) | Errand::Erase(slot)) = &errand;
        let place = self.0.iter().position(|it| it.summary.slot == *slot);
        let fail = |fault| News::Failed(slot.clone(), fault);
        let copies = match (&errand, place) {
            (Errand::Read(_), None) => return (vec![fail(SaveFault::Missing)], None),
            (Errand::Read(_), Some(place)) => {
                let news = match self.0[place].copies.best() {
                    (_, Ok(Opened { contents, .. }), doubt) => {
                        let found =
                            News::Found(slot.clone(), serde_json::json!(contents).to_string());
                        doubt.map(fail).into_iter().chain([found]).collect()
                    }
                    (_, Err(fault), _) => vec![fail(fault)],
                };
                return (news, None);
            }
            (Errand::Write(..), None) if self.0.len() >= MAX_SLOTS => {
                return (vec![fail(SaveFault::TooLarge)], None);
            }
            (Errand::Write(_, contents), _) => match file::seal(contents, unix_ms) {
                Ok(current) => {
                    let old = place.map(|place| self.0[place].copies.best());
                    let sound = old.filter(|it| !matches!(it.1, Err(SaveFault::Damaged)));
                    Some(Copies { current, previous: sound.map_or("", |it| it.0).to_owned() })
                }
                Err(fault) => return (vec![fail(fault)], None),
            },
            (Errand::Erase(_), _) => None,
        };
        self.0.retain(|it| it.summary.slot != *slot);
        if let Some(copies) = copies.clone() {
            self.0.insert(0, Slot { summary: summary(slot.clone(), &copies), copies });
        }
        (vec![self.slots()], Some(Change { slot: slot.clone(), copies }))
    }
}

/// One that cannot be read has only its name, and so is never the one to continue.
fn summary(slot: String, copies: &Copies) -> Summary {
    let opened = copies.best().1.map(|it| (it.contents.label, it.contents.level, it.saved_at));
    let (label, level, saved_at) = opened.unwrap_or_default();
    Summary { slot, label, level, saved_at }
}

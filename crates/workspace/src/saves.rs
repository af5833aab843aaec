//! A folder of saved games: a file for each slot, and one for the save before it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use trefoil_core::Diagnostic;
use trefoil_engine::Engine;
use trefoil_save::{Change, Copies, MAX_SAVE_BYTES, SaveFault, is_slot_name};

use crate::code;
use crate::folder::read_at_most;
use crate::open::milliseconds;
use crate::save::save;

/// Keeps a slot called `con` from being a device on Windows.
const PREFIX: &str = "slot-";
const CURRENT: &str = ".json";
const PREVIOUS: &str = ".previous.json";

/// Where a game that runs natively keeps its saves.
pub struct SaveFolder(PathBuf);

impl SaveFolder {
    /// Gives `engine` the saves in `dir`, which need not be there yet.
    pub fn attach(dir: &Path, engine: &mut Engine) -> Result<Self, Diagnostic> {
        let folder = Self(dir.to_owned());
        let failure = |error| code::io("read", &dir.display().to_string(), &error);
        engine.attach_saves(folder.read().map_err(failure)?);
        Ok(folder)
    }

    /// Stores what the last tick saved, and tells the game how that went.
    pub fn serve(&self, engine: &mut Engine) {
        for change in engine.serve_saves(milliseconds(std::time::SystemTime::now())) {
            let error = self.write(&change).err();
            let fault = error.as_ref().map(|error| match error.kind() {
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => SaveFault::Full,
                _ => SaveFault::Blocked,
            });
            let file = self.file(&change.slot, CURRENT).display().to_string();
            error.inspect(|error| engine.world_mut().report(code::io("write", &file, error)));
            engine.settle_save(change.slot, change.copies.is_some(), fault);
        }
    }

    fn read(&self) -> io::Result<Vec<Change>> {
        let mut slots = Vec::new();
        for entry in unless_missing(fs::read_dir(&self.0).map(Vec::from_iter))? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            let slot = name.strip_suffix(PREVIOUS).or(name.strip_suffix(CURRENT));
            let slot = slot.and_then(|it| it.strip_prefix(PREFIX)).filter(|it| is_slot_name(it));
            slots.extend(slot.map(str::to_owned));
        }
        slots.sort();
        slots.dedup();
        let text = |slot: &str, end| -> io::Result<String> {
            match unless_missing(read_at_most(&self.file(slot, end), MAX_SAVE_BYTES as u64)) {
                // No game wrote that, so it is as good as damaged.
                Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Ok(String::new()),
                read => Ok(String::from_utf8_lossy(&read?).into_owned()),
            }
        };
        let stored = slots.into_iter().map(|slot| {
            let copies =
                Copies { current: text(&slot, CURRENT)?, previous: text(&slot, PREVIOUS)? };
            Ok(Change { slot, copies: Some(copies) })
        });
        stored.collect()
    }

    /// Each file is replaced whole, and the older one first, so a crash leaves a sound save.
    fn write(&self, Change { slot, copies }: &Change) -> io::Result<()> {
        let Copies { current, previous } = copies.clone().unwrap_or_default();
        fs::create_dir_all(&self.0)?;
        for (text, end) in [(previous, PREVIOUS), (current, CURRENT)] {
            match text.is_empty() {
                true => unless_missing(fs::remove_file(self.file(slot, end)))?,
                false => save(&self.file(slot, end), text.as_bytes())?,
            }
        }
        Ok(())
    }

    fn file(&self, slot: &str, end: &str) -> PathBuf {
        self.0.join(format!("{PREFIX}{slot}{end}"))
    }
}

fn unless_missing<T: Default>(outcome: io::Result<T>) -> io::Result<T> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
        outcome => outcome,
    }
}

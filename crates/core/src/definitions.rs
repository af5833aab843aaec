//! Definitions: the project's files that set a feature up, such as screens and the mixer.
//!
//! They stay JSON here. Each feature checks and reads its own kinds, and finds them in the world.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::Value;

use crate::{Diagnostic, Digest, InputMap, Invalid, Registry, Severity, State, World};

/// What a definition file sets up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    /// `ui/**/*.screen.json`: a HUD or a menu.
    Screen,
    /// `ui/**/*.strings.json`: the text of one language.
    Strings,
    /// `ui/theme.json`: how screens look.
    Theme,
    /// `audio/mixer.json`: buses, ducking and the voice limit.
    Mixer,
    /// `audio/**/*.sounds.json`: named sounds, and what sets them off.
    Sounds,
    /// `audio/**/*.music.json`: a grid, and the layers that play on it.
    Music,
    /// `saves.json`: how older saved games are brought up to date.
    Saves,
}

impl DefinitionKind {
    /// The kind that a project-relative path promises.
    pub fn of_path(path: &str) -> Option<Self> {
        let is = |folder, end| path.starts_with(folder) && path.ends_with(end);
        match path {
            "ui/theme.json" => Some(Self::Theme),
            "audio/mixer.json" => Some(Self::Mixer),
            "saves.json" => Some(Self::Saves),
            _ if is("ui/", ".screen.json") => Some(Self::Screen),
            _ if is("ui/", ".strings.json") => Some(Self::Strings),
            _ if is("audio/", ".sounds.json") => Some(Self::Sounds),
            _ if is("audio/", ".music.json") => Some(Self::Music),
            _ => None,
        }
    }

    /// The word that the file has for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Screen => "Screen",
            Self::Strings => "Strings",
            Self::Theme => "Theme",
            Self::Mixer => "Mixer",
            Self::Sounds => "Sounds",
            Self::Music => "Music",
            Self::Saves => "Saves",
        }
    }
}

/// Definitions by path. Each is an object: its file without `kind`, `version` and `note`.
pub type DefinitionFiles = BTreeMap<String, Value>;

/// What a definition is checked against.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// The game's schemas.
    pub registry: &'a Registry,
    /// Its actions.
    pub input: &'a InputMap,
    /// All of its definitions that could be parsed, sound or not.
    pub definitions: &'a DefinitionFiles,
}

/// Something that is wrong with a definition.
pub type Finding = (Severity, Invalid);

/// The definitions of a running game, as a state of its world.
#[derive(Default)]
pub struct Definitions {
    files: BTreeMap<String, Rc<Value>>,
    /// The paths that have changed since the game began, which only a snapshot can bring back.
    changed: BTreeSet<String>,
    digest: u64,
}

impl Definitions {
    /// The definitions of one kind, by path.
    pub fn of_kind(&self, kind: DefinitionKind) -> impl Iterator<Item = (&str, &Value)> {
        self.all().filter(move |(path, _)| DefinitionKind::of_path(path) == Some(kind))
    }

    /// Every definition, by path.
    pub fn all(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.files.iter().map(|(path, body)| (path.as_str(), &**body))
    }

    /// The definition at `path`.
    pub fn get(&self, path: &str) -> Option<&Value> {
        self.files.get(path).map(|body| &**body)
    }

    /// A hash of them all, or 0 for none. Whoever keeps what it has read compares this.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// What [`Definitions::digest`] would be for `files`.
    pub fn digest_of<'a>(files: impl Iterator<Item = (&'a str, &'a Value)>) -> u64 {
        let each = |(path, body): (&str, &Value)| {
            Digest::default().text(path).text(&body.to_string()).finish()
        };
        files.map(each).fold(0, u64::wrapping_add)
    }

    /// Takes those that a game starts with.
    pub fn start_with(&mut self, files: &DefinitionFiles) {
        self.files = files.iter().map(|(path, it)| (path.clone(), Rc::new(it.clone()))).collect();
        self.digest = Self::digest_of(self.all());
    }

    /// Replaces or adds each of `changes`, and removes one that is `null`.
    pub fn change(&mut self, changes: &DefinitionFiles) {
        for (path, body) in changes {
            self.changed.insert(path.clone());
            match body {
                Value::Null => self.files.remove(path),
                _ => self.files.insert(path.clone(), Rc::new(body.clone())),
            };
        }
        self.digest = Self::digest_of(self.all());
    }
}

impl State for Definitions {
    fn name(&self) -> &'static str {
        "definitions"
    }

    /// Like models, they are part of the game and not of its state.
    fn hash(&self) -> u64 {
        0
    }

    fn save(&self) -> Vec<u8> {
        let now = |path: &String| (path.clone(), self.get(path).cloned().unwrap_or_default());
        Value::Object(self.changed.iter().map(now).collect()).to_string().into_bytes()
    }

    fn restore(&mut self, bytes: &[u8], _: &World) -> Result<(), Diagnostic> {
        let changes = serde_json::from_slice(bytes).map_err(|_| {
            Diagnostic::error("T0211", "The snapshot's definitions are damaged.", "Make a new one.")
        })?;
        self.change(&changes);
        Ok(())
    }
}

impl World {
    /// The screens, sounds and other definitions that are in force.
    pub fn definitions(&self) -> &Definitions {
        self.state()
    }
}

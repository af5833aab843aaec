//! A game's sounds, buses and pieces, read from its definitions. It is only a cache: nothing here
//! is hashed or saved. A file that does not fit its form is left out.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_core::{Arena, DefinitionKind, Invalid, Record, suggest};

use crate::form::*;
use crate::grid::Key;
use crate::pattern::Pattern;

/// A sound file of the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SoundFile {
    /// The hash by which it is served, as 16 hexadecimal digits.
    pub hash: String,
    /// How long it lasts.
    pub seconds: f64,
}

/// Tells the world of the game's sound files, by path. It is called again when there are more.
pub fn set_sounds(world: &mut World, sounds: &BTreeMap<String, SoundFile>) {
    let files = sounds.iter().map(|(path, file)| (path.clone(), file.clone())).collect();
    world.with_state(|_, shelf: &mut Shelf| *shelf = Shelf { files, bank: RefCell::default() });
}

#[derive(Default)]
pub(crate) struct Bank {
    /// Behind the handles of every form here.
    pub arena: Arena,
    /// By path.
    pub files: Vec<(String, SoundFile)>,
    pub mixer: MixerFile,
    /// The named ones, and then one for each file.
    pub sounds: Vec<Rc<Sound>>,
    pub triggers: Vec<TriggerForm>,
    pub controls: Vec<ControlForm>,
    pub pieces: Vec<Piece>,
}

/// All that a voice needs of a sound, so that it can outlast its bank.
pub(crate) struct Sound {
    pub name: String,
    pub bus: String,
    pub caption: String,
    /// Those of its files that the game has.
    pub files: Vec<String>,
    pub tones: Vec<Tone>,
    /// For its numbers.
    pub form: SoundForm,
}

pub(crate) struct Piece {
    pub name: String,
    pub form: MusicFile,
    pub layers: Vec<(LayerForm, Pattern)>,
}

impl Piece {
    pub fn key(&self) -> Key {
        Key { root: self.form.root.get() as i32, scale: self.form.scale.get() }
    }
}

impl Bank {
    /// That of the definitions which are in force. It is the same `Rc` until they change.
    pub fn of(world: &World) -> Rc<Self> {
        let (shelf, digest) = (world.state::<Shelf>(), world.definitions().digest());
        let mut kept = shelf.bank.borrow_mut();
        kept.take_if(|(made_of, _)| *made_of != digest);
        Rc::clone(&kept.get_or_insert_with(|| (digest, Self::read(world, &shelf.files).into())).1)
    }

    fn read(world: &World, files: &[(String, SoundFile)]) -> Self {
        let mut bank = Self { files: files.to_vec(), ..Self::default() };
        let definitions = world.definitions().all().filter(|(path, _)| path.starts_with("audio/"));
        let mut definitions = definitions.peekable();
        if files.is_empty() && definitions.peek().is_none() {
            return bank;
        }
        let mut forms = Forms::new();
        for (path, body) in definitions {
            match DefinitionKind::of_path(path) {
                Some(DefinitionKind::Mixer) => bank.mixer = forms.read(body).unwrap_or_default(),
                Some(DefinitionKind::Sounds) => bank.add_sounds(&mut forms, body),
                Some(DefinitionKind::Music) => bank.add_piece(&mut forms, path, body),
                _ => {}
            }
        }
        let plain = files.iter().map(|(path, _)| json!({ "name": path, "files": [path] }));
        bank.add_sounds(&mut forms, &json!({ "sounds": Value::from_iter(plain) }));
        bank.arena = forms.0.arena;
        bank
    }

    fn add_sounds(&mut self, forms: &mut Forms, body: &Value) {
        let file: SoundsFile = forms.read(body).unwrap_or_default();
        let arena = &forms.0.arena;
        for &form in arena.list(file.sounds) {
            let paths = arena.list(form.files).iter().map(|&file| arena.path(file));
            let files = paths.filter(|path| self.file(path).is_some()).map(String::from).collect();
            let [name, bus, caption] =
                [form.name, form.bus, form.caption].map(|text| arena.text(text).to_owned());
            let tones = arena.list(form.tones).to_vec();
            self.sounds.push(Sound { name, bus, caption, files, tones, form }.into());
        }
        self.triggers.extend(arena.list(file.triggers));
        self.controls.extend(arena.list(file.controls));
    }

    fn add_piece(&mut self, forms: &mut Forms, path: &str, body: &Value) {
        let Some(form) = forms.read::<MusicFile>(body) else { return };
        let arena = &forms.0.arena;
        let layer = |it: &LayerForm| Some((*it, Pattern::parse(arena.text(it.notes)).ok()?));
        let layers = arena.list(form.layers).iter().filter_map(layer).collect();
        let name = path.trim_start_matches("audio/").trim_end_matches(".music.json").to_owned();
        self.pieces.push(Piece { name, form, layers });
    }

    pub fn text(&self, text: Text) -> &str {
        self.arena.text(text)
    }

    /// The index of a file.
    pub fn file(&self, path: &str) -> Option<usize> {
        self.files.binary_search_by(|(known, _)| known.as_str().cmp(path)).ok()
    }

    /// The index of a named sound, or of the sound of a file.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.sounds.iter().position(|sound| sound.name == name)
    }

    /// [`Bank::find`], or an error that suggests a near name.
    pub fn require(&self, name: &str) -> Result<usize, Invalid> {
        self.find(name).ok_or_else(|| no_sound(name, self.sounds.iter().map(|it| &*it.name)))
    }

    pub fn piece(&self, name: &str) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.name == name)
    }
}

pub(crate) fn no_sound<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Invalid {
    let mut known = known.peekable();
    let remedy = match known.peek() {
        Some(_) => suggest(name, known),
        None => "Declare it in a file such as audio/main.sounds.json.".to_owned(),
    };
    Invalid::new("T1101", format!("There is no sound \"{name}\"."), remedy)
}

/// A world of its own, whose encoder turns files into records.
struct Forms(World);

impl Forms {
    fn new() -> Self {
        let mut app = App::new(0);
        app.register::<MixerFile>().register::<SoundsFile>().register::<MusicFile>();
        Self(app.world)
    }

    fn read<Form: Record>(&mut self, body: &Value) -> Option<Form> {
        self.0.encode(self.0.id_of::<Form>(), body).ok().map(|row| *Form::from_words(&row))
    }
}

/// Keeps the bank, with the digest of the definitions that it was made of.
#[derive(Default)]
pub(crate) struct Shelf {
    files: Vec<(String, SoundFile)>,
    bank: RefCell<Option<(u64, Rc<Bank>)>>,
}

impl State for Shelf {
    fn name(&self) -> &'static str {
        "sounds"
    }

    fn hash(&self) -> u64 {
        0
    }

    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    fn restore(&mut self, _: &[u8], _: &World) -> Result<(), Diagnostic> {
        Ok(())
    }
}

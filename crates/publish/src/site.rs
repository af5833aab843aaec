//! The files of a publication, in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use trefoil_core::{Digest, content_hash};

use crate::Engine;

/// The folders that hold every file whose path has a hash in it.
pub(crate) const HASHED_FOLDERS: [&str; 3] = ["assets", "code", "data"];

/// What a file is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The WebAssembly module.
    Engine,
    /// The page's code, with Three.js and the decoders.
    Player,
    /// The start level, the prefabs, the scripts and the rest of what the engine loads.
    Game,
    /// The other levels.
    Levels,
    /// The view scripts, and the addons that they import.
    Views,
    /// Meshes and materials.
    Models,
    /// Textures, sprites and fonts.
    Images,
    /// Recordings.
    Sounds,
    /// The page itself, its icons, its worker, the manifests and the notices.
    Page,
}

impl Part {
    /// What manifests and reports call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Engine => "engine",
            Self::Player => "player",
            Self::Game => "game",
            Self::Levels => "levels",
            Self::Views => "views",
            Self::Models => "models",
            Self::Images => "images",
            Self::Sounds => "sounds",
            Self::Page => "page",
        }
    }
}

impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

pub(crate) struct File {
    pub bytes: Arc<[u8]>,
    pub part: Part,
    /// Whether the first frame waits for it.
    pub is_first: bool,
}

/// A game that is ready to be written.
#[derive(Default)]
pub struct Site {
    /// By path. Paths hold only ASCII letters, digits, `.`, `-`, `_` and `/`.
    pub(crate) files: BTreeMap<String, File>,
    /// The build of the engine that it has, or that suits it.
    pub engine: Engine,
    /// Whether its project has an `id` to keep saves under.
    pub(crate) has_id: bool,
}

/// How much some files are, before any compression by a host.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Size {
    /// How many there are.
    pub files: usize,
    /// Of them all.
    pub bytes: usize,
    /// Of those that the first frame waits for.
    pub first_frame_bytes: usize,
}

/// How large a site is.
#[derive(Debug, Default, Serialize)]
pub struct Sizes {
    /// In all.
    #[serde(flatten)]
    pub total: Size,
    /// By what its files are for.
    pub parts: BTreeMap<Part, Size>,
}

impl Site {
    /// Each file's path and bytes, in the order of the paths.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(path, file)| (path.as_str(), &*file.bytes))
    }

    /// How large it is.
    pub fn sizes(&self) -> Sizes {
        let mut sizes = Sizes::default();
        for file in self.files.values() {
            for size in [&mut sizes.total, sizes.parts.entry(file.part).or_default()] {
                size.files += 1;
                size.bytes += file.bytes.len();
                size.first_frame_bytes += if file.is_first { file.bytes.len() } else { 0 };
            }
        }
        sizes
    }

    /// Adds a file under this very path.
    pub(crate) fn put(&mut self, path: &str, part: Part, bytes: impl Into<Arc<[u8]>>) {
        let file = || File { bytes: bytes.into(), part, is_first: false };
        self.files.entry(path.to_owned()).or_insert_with(file);
    }

    /// Adds a file, with the hash of its content for the `#` in `pattern`, and gives its path.
    pub(crate) fn put_hashed(
        &mut self,
        pattern: &str,
        part: Part,
        bytes: impl Into<Arc<[u8]>>,
    ) -> String {
        let bytes = bytes.into();
        let path = pattern.replace('#', &format!("{:016x}", content_hash(&bytes)));
        self.put(&path, part, bytes);
        path
    }

    /// Notes that the first frame waits for the file at `path`.
    pub(crate) fn need_first(&mut self, path: &str) {
        self.files.get_mut(path).expect("only a file of the site is needed").is_first = true;
    }
}

/// The folder for modules that import each other by name, which is hashed in their place.
pub(crate) fn code_folder<'a>(
    name: &str,
    modules: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> String {
    let mut digest = Digest::default();
    for (path, code) in modules {
        digest.text(path).text(code);
    }
    format!("code/{name}-{:016x}/", digest.finish())
}

/// Whether `path` is one that a site gives to hashed content. No such path leads out of its folder.
pub(crate) fn is_hashed(path: &str) -> bool {
    let is_plain = |name: &str| {
        let is_allowed = |it: char| it.is_ascii_alphanumeric() || ".-_".contains(it);
        !name.is_empty() && !name.starts_with('.') && name.chars().all(is_allowed)
    };
    let is_hash = |word: &str| word.len() == 16 && word.chars().all(|it| it.is_ascii_hexdigit());
    let mut names = path.split('/');
    names.next().is_some_and(|top| HASHED_FOLDERS.contains(&top))
        && names.next().is_some_and(|name| name.split(['-', '.']).any(is_hash))
        && path.split('/').all(is_plain)
}

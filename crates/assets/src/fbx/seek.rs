//! Where a file that a model names may really be. FBX and OBJ hold the paths of their author's
//! disk, and packs move and convert their textures afterwards.

use crate::source::beside;

/// Where packs keep textures, relative to their models.
const FOLDERS: [&str; 11] = [
    "textures",
    "Textures",
    "texture",
    "Texture",
    "../textures",
    "../Textures",
    "../texture",
    "../Texture",
    "..",
    "../../textures",
    "../../Textures",
];
const EXTENSIONS: [&str; 9] = ["png", "jpg", "jpeg", "tga", "bmp", "webp", "PNG", "JPG", "TGA"];

/// The search for one texture.
pub(super) struct Search {
    /// Paths in the project, likeliest first.
    pub folders: Vec<String>,
    /// The name as written, and then its variations.
    names: Vec<String>,
}

impl Search {
    /// `written` has forward slashes.
    pub fn new(model_path: &str, written: &str) -> Self {
        let (folder, name) = written.rsplit_once('/').unwrap_or(("", written));
        let unpacked = format!("{}.fbm", stem(file_name(model_path)));
        let folders = [folder, "", file_name(folder), &unpacked].into_iter().chain(FOLDERS);
        let lower_case = stem(name).to_lowercase();
        let converted = [stem(name), &lower_case]
            .into_iter()
            .flat_map(|stem| EXTENSIONS.map(|extension| format!("{stem}.{extension}")));
        Self {
            folders: distinct(folders.filter_map(|folder| beside(model_path, folder))),
            names: distinct([name.to_owned(), name.to_lowercase()].into_iter().chain(converted)),
        }
    }

    /// The right name in any folder comes before another name in the likeliest.
    pub fn paths(&self) -> impl Iterator<Item = String> {
        let names = self.names.iter().filter(|name| !name.contains(':') && !name.ends_with('.'));
        names.flat_map(|name| {
            let path = move |folder| format!("{folder}/{name}").trim_start_matches('/').to_owned();
            self.folders.iter().map(path)
        })
    }
}

fn distinct(all: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for item in all {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(super) fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

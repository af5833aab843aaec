//! What an asset's path says of it: its kind, and what it picks out of its file.

use trefoil_assets::media;

/// The kinds of file that a game can load.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AssetKind {
    Model,
    Image,
    Panorama,
    Font,
    Sound,
}

impl AssetKind {
    /// By the extension of the path's file.
    pub fn of(path: &str) -> Option<Self> {
        Self::of_file(file_of(path))
    }

    fn of_file(file: &str) -> Option<Self> {
        match extension(file).as_str() {
            "glb" | "gltf" | "vrm" | "fbx" | "obj" => Some(Self::Model),
            "png" | "jpg" | "jpeg" | "webp" => Some(Self::Image),
            "hdr" | "exr" => Some(Self::Panorama),
            "ttf" | "otf" => Some(Self::Font),
            "wav" | "mp3" | "ogg" | "oga" | "opus" => Some(Self::Sound),
            _ => None,
        }
    }
}

/// Whether a file is imported for its own sake, and not only as a model's sidecar.
pub(crate) fn is_importable(path: &str) -> bool {
    AssetKind::of(path).is_some() || media::EXTENSIONS.contains(&extension(path).as_str())
}

/// Whether a normal path is `top` or lies under it.
pub(crate) fn within(path: &str, top: &str) -> bool {
    let rest = path.strip_prefix(top);
    top.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// A file's name without its extension: `wall.001` for `wall.001.glb`, `coin` for `coin.gltf.glb`.
pub(crate) fn stem_of(file: &str) -> &str {
    match name_of(file).rsplit_once('.') {
        Some((stem, _)) if AssetKind::of_file(stem).is_some() => stem_of(stem),
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => name_of(file),
    }
}

/// In lower case; empty if there is none.
pub(crate) fn extension(file: &str) -> String {
    name_of(file).rsplit_once('.').map_or("", |(_, it)| it).to_ascii_lowercase()
}

/// The last name of a path.
pub(crate) fn name_of(path: &str) -> &str {
    &path[folder_of(path).len()..]
}

/// All of a path before its last name, with the slash.
pub(crate) fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The relative path that leads to `path` from the folder of `file`.
pub(crate) fn way_to(path: &str, file: &str) -> String {
    let (mut shared, mut way) = (folder_of(file), String::new());
    while !path.starts_with(shared) {
        shared = folder_of(&shared[..shared.len() - 1]);
        way.push_str("../");
    }
    way + &path[shared.len()..]
}

/// A path without its picks. They start only after a model's extension, so `C#/a#1.glb` has none.
pub(crate) fn file_of(path: &str) -> &str {
    let mut starts = path.match_indices('#').map(|(at, _)| &path[..at]);
    starts.find(|file| AssetKind::of_file(file) == Some(AssetKind::Model)).unwrap_or(path)
}

/// `Knight` and `autumn`, for `assets/pack.glb#Knight#autumn`.
pub(crate) fn picks_of(path: &str) -> Vec<&str> {
    path[file_of(path).len()..].split('#').skip(1).collect()
}

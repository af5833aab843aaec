//! The declarations of Three.js, which an editor reads from `.trefoil/types/three/`.

use std::path::Path;

use trefoil_core::content_hash;

use crate::folder::Folder;
use crate::generated;

const FOLDER: &str = "types/three";
/// Holds the hash of the pack. It is written last, so a broken-off unpacking is done again.
const STAMP: &str = "types/three/stamp";

/// Unpacks the bundle's `three.types` in the project in `dir`, unless that has been done: it holds
/// about a thousand files, each as a path and a text that end in a NUL.
pub fn write_three_types(dir: &Path, pack: &[u8]) {
    let Ok(folder) = Folder::project(dir) else { return };
    let (root, stamp) = (folder.root(), format!("{:016x}\n", content_hash(pack)));
    if generated::read(root, STAMP).is_some_and(|old| old == stamp.as_bytes()) {
        return;
    }
    generated::remove(root, FOLDER);
    let mut parts = str::from_utf8(pack).unwrap_or_default().split('\0');
    while let (Some(path), Some(text)) = (parts.next(), parts.next()) {
        generated::write(root, &format!("{FOLDER}/{path}"), text.as_bytes());
    }
    generated::write(root, STAMP, stamp.as_bytes());
}

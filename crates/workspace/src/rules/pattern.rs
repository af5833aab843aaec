//! The patterns by which a folder's rules name some of its files.

use unicode_normalization::UnicodeNormalization;

use crate::kind::name_of;

/// `*` stands for any text. A pattern with a slash is for the whole `path` from the folder, and
/// one without is for the file's name at any depth.
pub(super) fn matches(pattern: &str, path: &str) -> bool {
    let pattern: String = pattern.nfc().collect();
    let text = if pattern.contains('/') { path } else { name_of(path) };
    trefoil_assets::fits(text, &pattern)
}

//! The patterns by which a folder's rules name some of its files.

use unicode_normalization::UnicodeNormalization;

use crate::kind::name_of;

/// `*` stands for any text. A pattern with a slash is for the whole `path` from the folder, and
/// one without is for the file's name at any depth.
pub(super) fn matches(pattern: &str, path: &str) -> bool {
    let pattern: String = pattern.nfc().collect();
    let text = if pattern.contains('/') { path } else { name_of(path) };
    let mut parts = pattern.split('*');
    let (first, Some(last)) = (parts.next().unwrap_or_default(), parts.next_back()) else {
        return pattern == text;
    };
    let middle = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.and_then(|text| parts.try_fold(text, |rest, it| Some(rest.split_once(it)?.1))).is_some()
}

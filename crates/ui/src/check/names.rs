//! Checks that what a screen names is of the right sort. Whether a file is there is the document's matter.

use trefoil_core::Finding;

use super::{brief, error, under};
use crate::element::Element;

/// As `is_slot_name` in crates/save has it.
const MAX_SLOT_BYTES: usize = 64;

pub(super) fn check_level(button: &Element) -> Option<Finding> {
    let path = button.word("level");
    (!path.is_empty() && !path.ends_with(".level.json")).then(|| {
        let cause = format!("{} is not the path of a level.", brief(path));
        under("level", error("T1204", cause, "Write such as scenes/cave.level.json."))
    })
}

/// A slot that comes from a placeholder is checked when the event is heard.
pub(super) fn check_slot(button: &Element) -> Option<Finding> {
    let slot = button.rest["values"]["slot"].as_str().filter(|slot| !slot.contains('{'))?;
    let least = match button.word("send") {
        "SaveGame" | "EraseSave" => 1,
        "LoadGame" => 0,
        _ => return None,
    };
    let is_plain = |it: u8| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    let is_name = (least..=MAX_SLOT_BYTES).contains(&slot.len()) && slot.bytes().all(is_plain);
    (!is_name).then(|| {
        let cause = format!("{} cannot name a slot.", brief(slot));
        let remedy = format!("Use 1 to {MAX_SLOT_BYTES} of a-z, 0-9, - and _.");
        under("values", under("slot", error("T1204", cause, remedy)))
    })
}

pub(super) fn check_image(path: &str) -> Option<Finding> {
    let extension = path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    (!matches!(&*extension, "png" | "jpg" | "jpeg" | "webp")).then(|| {
        error("T1204", format!("{} is no image.", brief(path)), "Use a PNG, JPEG or WebP file.")
    })
}

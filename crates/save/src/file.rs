//! A save as text: JSON with a checksum of what it says, so that only damage changes the sum, and
//! other line ends or spacing do not.

use serde_json::{Value, json};
use trefoil_core::Digest;

use crate::{Contents, MAX_SAVE_BYTES, SaveFault};

/// Of the file, not of the game's saves.
const FORMAT: u64 = 1;

/// A save that has been read.
pub(crate) struct Opened {
    pub saved_at: String,
    pub contents: Contents,
}

/// `unix_ms` is the time of saving.
pub(crate) fn seal(contents: &Contents, unix_ms: u64) -> Result<String, SaveFault> {
    let (saved_at, game) = (timestamp(unix_ms), json!(contents));
    let checksum = checksum(&saved_at, &game);
    let mut file =
        json!({ "kind": "Save", "version": FORMAT, "checksum": checksum, "savedAt": saved_at });
    file["game"] = game;
    Some(format!("{file}\n")).filter(|it| it.len() <= MAX_SAVE_BYTES).ok_or(SaveFault::TooLarge)
}

pub(crate) fn open(text: &str) -> Result<Opened, SaveFault> {
    let text = Some(text.trim_start_matches('\u{feff}')).filter(|it| it.len() <= MAX_SAVE_BYTES);
    let file: Value = text.and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default();
    let saved_at = file["savedAt"].as_str().unwrap_or_default().to_owned();
    if file["kind"] == "Save" && file["version"].as_u64() > Some(FORMAT) {
        return Err(SaveFault::Newer);
    }
    if file["version"] != FORMAT || file["checksum"] != checksum(&saved_at, &file["game"]) {
        return Err(SaveFault::Damaged);
    }
    let contents = serde_json::from_str(&file["game"].to_string());
    Ok(Opened { saved_at, contents: contents.map_err(|_| SaveFault::Damaged)? })
}

fn checksum(saved_at: &str, game: &Value) -> String {
    format!("{:016x}", Digest::default().text(saved_at).text(&game.to_string()).finish())
}

/// RFC 3339 in UTC, which sorts as text.
fn timestamp(unix_ms: u64) -> String {
    let is_leap = |year: u64| {
        year.is_multiple_of(4) && (year.is_multiple_of(400) || !year.is_multiple_of(100))
    };
    let (mut days, time) = ((unix_ms / 86_400_000).min(2_000_000), unix_ms % 86_400_000);
    let (mut year, mut month) = (1970, 1);
    loop {
        let length = match month {
            2 => 28 + u64::from(is_leap(year)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            break;
        }
        (days, year, month) = (days - length, year + month / 12, month % 12 + 1);
    }
    let [hour, minute, second] = [time / 3_600_000, time / 60_000 % 60, time / 1000 % 60];
    let (day, rest) = (days + 1, time % 1000);
    format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{rest:03}Z")
}

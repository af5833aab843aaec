//! Reports sprites and text that cannot be drawn as they are written. It is a system, so that
//! `check` and a headless run say so too, and it changes nothing.

use trefoil_core::Record;
use trefoil_core::prelude::*;

use super::components::{Sprite, WorldText};
use super::letters::{MAX_TEXT_CHARACTERS, shortened};
use crate::unchecked::Unchecked;

/// Whether a path is that of an image which a sprite can show.
pub fn is_image(path: &str) -> bool {
    has_extension(path, &["png", "jpg", "jpeg", "webp"])
}

/// Whether a path is that of a font which text can be set in.
pub fn is_font(path: &str) -> bool {
    has_extension(path, &["ttf", "otf"])
}

pub(crate) fn has_extension(path: &str, known: &[&str]) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    known.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub(super) fn report(world: &mut World) {
    for id in Unchecked::<Sprite>::take(world) {
        if let Some(sprite) = world.get::<Sprite>(id) {
            let problem = wrong_image(world.arena.path(sprite.image));
            report_on::<Sprite>(world, id, problem);
        }
        if let Some(&WorldText { font, text, .. }) = world.get(id) {
            let problems = [wrong_font(world.arena.path(font)), too_long(world.arena.text(text))];
            for problem in problems {
                report_on::<WorldText>(world, id, problem);
            }
        }
    }
}

/// An entity that a script spawned has no place in a file, and a thousand sparks have one mistake.
fn report_on<T: Record>(world: &mut World, id: EntityId, problem: Option<Diagnostic>) {
    let Some(problem) = problem else { return };
    let name = world.get::<trefoil_core::Name>(id);
    match name.is_some_and(|name| name.id != Text::EMPTY) {
        true => world.report_on::<T>(id, problem),
        false => world.report(problem),
    }
}

fn wrong_image(path: &str) -> Option<Diagnostic> {
    if path.is_empty() || is_image(path) {
        return None;
    }
    let (what, remedy) = match is_font(path) {
        true => ("a font", "A font goes in WorldText.font."),
        false => ("not a PNG, JPEG or WebP file", "Save the image in one of those formats."),
    };
    Some(Diagnostic::error("T0830", format!("Sprite.image is {path:?}, which is {what}."), remedy))
}

fn wrong_font(path: &str) -> Option<Diagnostic> {
    if path.is_empty() || is_font(path) {
        return None;
    }
    let (what, remedy) = if is_image(path) {
        ("an image", "An image goes in Sprite.image.")
    } else if has_extension(path, &["woff", "woff2"]) {
        ("a WOFF font", "Use the font's TTF or OTF file.")
    } else {
        ("not a TTF or OTF file", "Give the path of one, or nothing for the system's sans-serif.")
    };
    let cause = format!("WorldText.font is {path:?}, which is {what}.");
    Some(Diagnostic::error("T0830", cause, remedy))
}

fn too_long(text: &str) -> Option<Diagnostic> {
    (shortened(text).len() < text.len()).then(|| {
        let cause = format!("A WorldText shows only its first {MAX_TEXT_CHARACTERS} characters.");
        Diagnostic::warning("T0833", cause, "Share the text among several entities.")
    })
}

//! Says what a file is when nothing here can use it, since the remedy depends on that.

use crate::format::Format;
use crate::problem::Problem;

/// Where a signature lies, its bytes, and what completes "the file is".
const SIGNATURES: &[(usize, &[u8], &str)] = &[
    (0, b"GIF8", "a GIF image"),
    (0, b"DDS ", "a DDS image"),
    (0, b"II*\0", "a TIFF image"),
    (0, b"MM\0*", "a TIFF image"),
    (0, b"\xabKTX 11", "a KTX 1 image"),
    (0, b"8BPS", "a Photoshop document"),
    (0, b"fLaC", "a FLAC sound"),
    (0, b"wOFF", "a WOFF font"),
    (0, b"wOF2", "a WOFF2 font"),
    (0, b"ttcf", "a collection of fonts"),
    (4, b"ftyp", "a video, or an AVIF or HEIC image"),
    (0, b"%PDF", "a PDF document"),
    (0, b"PK\x03\x04", "a ZIP archive (or USDZ)"),
    (0, b"Rar!", "a RAR archive"),
    (0, b"7z\xbc\xaf", "a 7-Zip archive"),
    (0, b"\x1f\x8b", "a gzip archive (such as a Unity package, or a compressed Blender file)"),
    (0, b"\x28\xb5\x2f\xfd", "a Zstandard archive (such as a compressed Blender file)"),
    (0, b"glTF", "a glTF model"),
    (0, b"Kaydara FBX", "an FBX model"),
    (0, b"; FBX", "an FBX model"),
    (0, b"BLENDER", "a Blender file"),
    (0, b"//Maya ASCII", "a Maya scene"),
    (0, b"FOR4", "a Maya scene"),
    (0, b"FOR8", "a Maya scene"),
    (0, b"\xd0\xcf\x11\xe0", "a compound document (such as a 3ds Max scene)"),
    (0, b"\xc1\x83\x2a\x9e", "an Unreal asset"),
    (0, b"%YAML", "YAML (such as a Unity prefab)"),
    (0, b"PXR-USDC", "a USD scene"),
    (0, b"#usda", "a USD scene"),
    (0, b"DRACO", "a bare Draco mesh"),
    (0, b"ply", "a PLY mesh"),
    (0, b"solid ", "an STL mesh"),
    (0, b"VOX ", "a MagicaVoxel model"),
    (0, b"\0\x05\x16\x07", "the metadata that macOS keeps beside a file"),
];

/// The refusal of a file that is not glTF, FBX or OBJ.
pub(crate) fn refuse(file: &[u8]) -> Problem {
    if file.trim_ascii().is_empty() {
        return Problem::corrupt("the file is empty");
    }
    let actual = Format::sniff(file).name();
    match file.first_chunk::<4>() {
        Some(b"PK\x03\x04" | b"Rar!" | b"7z\xbc\xaf") => Problem::archive(actual),
        _ => Problem::not_a_model(actual),
    }
}

/// Completes "the file is", for one that is none of the images, sounds and fonts that Trefoil takes.
pub(crate) fn foreign(file: &[u8]) -> &'static str {
    let signed = SIGNATURES
        .iter()
        .find(|(at, signature, _)| file.get(*at..).is_some_and(|it| it.starts_with(signature)));
    signed.map_or_else(|| unsigned(file), |found| found.2)
}

fn unsigned(file: &[u8]) -> &'static str {
    let opening = String::from_utf8_lossy(&file[..file.len().min(1024)]).to_ascii_lowercase();
    match opening.trim_start_matches('\u{feff}').trim_start() {
        text if text.contains("<collada") => "a COLLADA scene",
        text if text.contains("<svg") && !text.contains("<html") => "an SVG image",
        text if text.contains("<html") || text.starts_with("<!doctype html") => {
            "an HTML page (a failed download saves one)"
        }
        text if text.starts_with('<') => "XML",
        text if text.contains(|it: char| it.is_control() && !it.is_whitespace()) => {
            "of an unknown format"
        }
        _ => "plain text",
    }
}

//! Images and fonts: what is served, and what `check` says of those that cannot be.

use serde_json::{Value, json};

use crate::{LEVEL, Project, expect};

/// A PNG with sound chunks. Nothing native reads its pixels.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    let header = [&b"IHDR"[..], &width.to_be_bytes(), &height.to_be_bytes(), &[8, 6, 0, 0, 0]];
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for chunk in [&header.concat()[..], b"IDATpixels", b"IEND"] {
        let step = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
        let crc = !chunk.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step));
        file.extend([&(chunk.len() as u32 - 4).to_be_bytes(), chunk, &crc.to_be_bytes()].concat());
    }
    file
}

/// A JPEG of 2 by 1 pixels, whose comment holds an end marker as a thumbnail would.
const JPEG: &[u8] = b"\xff\xd8\xff\xfe\0\x04\xff\xd9\xff\xc0\0\x0b\x08\0\x01\0\x02\x01\x01\x11\0\
    \xff\xda\0\x08\x01\x01\0\0\x3f\0scan\xff\xd9";

/// A TrueType font of one empty glyph, without the table `omitted`.
fn font(omitted: &str) -> Vec<u8> {
    let table = |length: usize, words: &[(usize, u16)]| {
        let mut bytes = vec![0; length];
        for &(at, word) in words {
            bytes[at..at + 2].copy_from_slice(&word.to_be_bytes());
        }
        bytes
    };
    let mut tables = vec![
        ("OS/2", table(78, &[])),
        ("cmap", table(22, &[(2, 1), (10, 12), (12, 6), (14, 10)])),
        ("glyf", table(4, &[])),
        ("head", table(54, &[(0, 1), (18, 1000)])),
        ("hhea", table(36, &[(0, 1), (34, 1)])),
        ("hmtx", table(4, &[])),
        ("loca", table(4, &[])),
        ("maxp", table(6, &[(2, 0x5000), (4, 1)])),
        ("name", table(6, &[])),
        ("post", table(32, &[(0, 3)])),
    ];
    tables.retain(|(tag, _)| *tag != omitted);
    let (mut file, mut body) = (table(12, &[(0, 1), (4, tables.len() as u16)]), Vec::<u8>::new());
    for (tag, bytes) in &tables {
        let numbers = [0, 12 + 16 * tables.len() + body.len(), bytes.len()];
        file.extend(
            tag.bytes().chain(numbers.into_iter().flat_map(|it| (it as u32).to_be_bytes())),
        );
        body.extend(bytes);
    }
    [file, body].concat()
}

pub fn sprite(image: &str) -> Value {
    json!({ "id": "sprite", "components": { "Sprite": { "image": image } } })
}

fn sign(font: &str) -> Value {
    json!({ "id": "sign", "components": { "WorldText": { "text": "Hi", "font": font } } })
}

#[test]
fn images_and_fonts_are_served_as_they_are() {
    let project = Project::new(&[sprite("assets/Coin.PNG"), sign("assets/sign.ttf")]);
    // An image is told by its content, as a browser tells it.
    let files = [("assets/Coin.PNG", JPEG.to_vec()), ("assets/sign.ttf", font(""))];
    files.iter().for_each(|(path, bytes)| project.write(path, bytes));
    project.write("assets/unused.png", "never read");
    let build = project.build();
    expect(&build.diagnostics, &[]);
    let hashes = build.game.unwrap().files;
    assert_eq!(hashes.len(), 2);
    for (path, bytes) in files {
        assert_eq!(*build.files[&u64::from_str_radix(&hashes[path], 16).unwrap()], bytes);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let (image, whole) = (png(8, 8), font(""));
    let mut flipped = image.clone();
    flipped[43] ^= 1;
    let cases: [(&str, &[u8], &str, &str); 14] = [
        ("a.png", &image[..image.len() - 5], "T0404", "cut short"),
        ("a.png", &flipped, "T0404", "checksum"),
        ("a.png", &png(0, 8), "T0404", "no size"),
        ("a.jpg", &JPEG[..JPEG.len() - 2], "T0404", "cut short"),
        ("a.webp", b"RIFF\xff\0\0\0WEBPVP8L", "T0404", "cut short"),
        ("a.png", &png(5000, 8), "T0412", "5000 by 8"),
        ("a.png", b"GIF89a", "T0411", "a GIF image"),
        ("a.png", &whole, "T0411", "is a font"),
        ("a.png", b"version https://git-lfs.github.com/spec/v1", "T0403", "LFS"),
        ("a.ttf", b"wOF2....", "T0411", "WOFF2"),
        ("a.otf", &image, "T0411", "a PNG image"),
        ("a.ttf", &whole[..whole.len() - 1], "T0404", "cut short"),
        ("a.ttf", &font("OS/2"), "T0404", "\"OS/2\""),
        ("a.ttf", &font("glyf"), "T0404", "outlines"),
    ];
    for (path, bytes, code, words) in cases {
        let project = Project::new(&[if path.ends_with("tf") { sign(path) } else { sprite(path) }]);
        project.write(path, bytes);
        expect(&project.build().diagnostics, &[(path, code, words)]);
    }
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    for file in [png(8, 8), JPEG.to_vec(), font("")] {
        for at in 0..file.len() {
            let mut changed = file.clone();
            changed[at] = 0xff;
            _ = (
                trefoil_assets::check_image("a", &changed),
                trefoil_assets::check_font("a", &changed),
            );
            assert!(trefoil_assets::check_image("a", &file[..at]).is_err());
            assert!(trefoil_assets::check_font("a", &file[..at]).is_err());
        }
    }
}

#[test]
fn check_points_at_a_file_in_the_wrong_field() {
    let project = Project::new(&[sprite("a.ttf"), sign("a.woff2")]);
    project.write("a.ttf", font(""));
    project.write("a.woff2", "wOF2");
    let expected = [
        (&*format!("{LEVEL}:2"), "T0830", "WorldText.font"),
        (&format!("{LEVEL}:3"), "T0830", "WOFF"),
    ];
    expect(&trefoil_workspace::check(&project.dir, "").diagnostics, &expected);
}

#[test]
fn an_image_of_another_format_is_suggested() {
    let project = Project::new(&[sprite("assets/coin.png")]);
    project.write("art/coin.jpg", JPEG);
    let problems = project.build().diagnostics;
    assert_eq!(problems[0].remedy, "Did you mean \"art/coin.jpg\"?");
}

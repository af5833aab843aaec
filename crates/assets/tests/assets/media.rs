//! Images and sounds that the tests make, and textures as KTX2.

mod compression;

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, Rgb32FImage, RgbImage, Rgba, RgbaImage};
use serde_json::{Value, json};
use trefoil_assets::media::{Media, inspect};

pub fn encoded(pixels: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    pixels.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Mono, 16 bits, 8,000 Hz.
fn wav(frames: u32) -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let format = words(&[16, 1 | 1 << 16, 8000, 16_000, 2 | 16 << 16]);
    let (length, data) = (words(&[36 + 2 * frames]), words(&[2 * frames]));
    [b"RIFF", &*length, b"WAVEfmt ", &format, b"data", &data, &vec![0; 2 * frames as usize]]
        .concat()
}

/// Silent frames of 24 ms, mono at 48,000 Hz, after one that states their number.
fn mp3(frames: u32) -> Vec<u8> {
    let mut silence = vec![0; 96];
    silence[..4].copy_from_slice(&[0xff, 0xfb, 0x14, 0xc0]);
    let mut count = silence.clone();
    count[21..33].copy_from_slice(&[*b"Xing", 1_u32.to_be_bytes(), frames.to_be_bytes()].concat());
    [count, silence.repeat(frames as usize)].concat()
}

/// Empty packets of 20 ms, in stereo.
fn opus(packets: u8) -> Vec<u8> {
    let page = |number: u32, flags: u8, position: u64, packets: &[&[u8]]| {
        let mut page = [&b"OggS\0"[..], &[flags], &position.to_le_bytes(), &[1; 4]].concat();
        page.extend(number.to_le_bytes().into_iter().chain([0; 4]).chain([packets.len() as u8]));
        page.extend(packets.iter().map(|it| it.len() as u8).chain(packets.concat()));
        let shift = |crc: u32, _| crc << 1 ^ if crc >> 31 == 1 { 0x04c1_1db7 } else { 0 };
        let crc = page.iter().fold(0, |crc, &it| (0..8).fold(crc ^ u32::from(it) << 24, shift));
        page[22..26].copy_from_slice(&crc.to_le_bytes());
        page
    };
    let head = page(0, 2, 0, &[b"OpusHead\x01\x02\0\0\x80\xbb\0\0\0\0\0"]);
    let tags = page(1, 0, 0, &[b"OpusTags\0\0\0\0\0\0\0\0"]);
    let sound = page(2, 4, 960 * u64::from(packets), &vec![&[0xfc_u8][..]; packets.into()]);
    [head, tags, sound].concat()
}

fn samples() -> Vec<(&'static str, Vec<u8>, Value)> {
    let image = |format, alpha, greatest: Option<f32>| {
        json!({
            "kind": "image", "format": format, "width": 24, "height": 16, "alpha": alpha,
            "maxChannelValue": greatest, "warnings": [],
        })
    };
    let sound = |format, duration, channels, rate| {
        json!({
            "kind": "sound", "format": format, "duration": duration, "channels": channels,
            "sampleRate": rate, "warnings": [],
        })
    };
    let veil = |alpha| RgbaImage::from_fn(24, 16, |x, y| Rgba([x as u8 * 9, y as u8, 0, alpha]));
    let sky = Rgb32FImage::from_fn(24, 16, |x, _| Rgb([0.5, (x % 2 * 255) as f32, 0.0]));
    vec![
        ("a.png", encoded(veil(255), ImageFormat::Png), image("png", false, None)),
        ("a.webp", encoded(veil(9), ImageFormat::WebP), image("webp", true, None)),
        ("a.PNG", encoded(RgbImage::new(24, 16), ImageFormat::Jpeg), image("jpeg", false, None)),
        ("a.hdr", encoded(sky.clone(), ImageFormat::Hdr), image("hdr", false, Some(256.0))),
        ("a.exr", encoded(sky, ImageFormat::OpenExr), image("exr", false, Some(255.0))),
        ("a.wav", wav(2000), sound("wav", 0.25, 1, 8000)),
        ("a.mp3", mp3(50), sound("mp3", 1.2, 1, 48_000)),
        ("a.ogg", opus(25), sound("opus", 0.5, 2, 48_000)),
    ]
}

#[test]
fn each_format_is_measured() {
    for (path, bytes, wanted) in samples() {
        let media = inspect(path, &bytes).unwrap();
        assert_eq!(json!(media), wanted);
        assert_eq!(serde_json::from_value::<Media>(wanted).unwrap(), media);
    }
}

#[test]
fn each_format_is_refused_when_cut_short() {
    for (path, bytes, _) in samples() {
        for length in [bytes.len() / 4, bytes.len() / 2, bytes.len() * 9 / 10] {
            let refusal = inspect(path, &bytes[..length]).expect_err(path);
            assert!(&*refusal.code == "T0404" && refusal.cause.contains("cut short"), "{refusal}");
        }
    }
}

#[test]
fn no_damage_causes_a_panic() {
    for (path, bytes, _) in samples() {
        for (at, value) in (0..bytes.len().min(120)).flat_map(|at| [(at, 0), (at, 0xff)]) {
            let mut damaged = bytes.clone();
            damaged[at] = value;
            for refusal in [&damaged, &bytes[..at]].map(|it| inspect(path, it).err()) {
                assert!(refusal.is_none_or(|it| it.file.as_deref() == Some(path)));
            }
        }
    }
}

#[test]
fn a_wrong_or_oversized_file_is_named() {
    let wide = encoded(RgbImage::new(20_000, 1), ImageFormat::Png);
    let cases: [(&str, &[u8], &str, &str); 7] = [
        ("a.png", &wav(8), "T0411", "is a WAV sound"),
        ("a.hdr", &wide, "T0411", "is a PNG image"),
        ("a.mp3", b"fLaC", "T0411", "is a FLAC sound"),
        ("a.ogg", b"version https://git-lfs.github.com/spec/v1", "T0403", "LFS"),
        ("a.png", &wide, "T0412", "20000 by 1"),
        (
            "a.hdr",
            b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16000 +X 16000\n",
            "T0412",
            "1024 MiB",
        ),
        ("a.wav", &vec![0; 257 << 20], "T0412", "256 MiB"),
    ];
    for (path, bytes, code, words) in cases {
        let refusal = inspect(path, bytes).unwrap_err();
        assert!(&*refusal.code == code && refusal.cause.contains(words), "{refusal}");
    }
}

#[test]
fn a_sun_past_half_floats_is_a_warning() {
    let sun = Rgb32FImage::from_pixel(1, 1, Rgb([0.0, 0.0, 130_560.0]));
    let media = inspect("sky.hdr", &encoded(sun, ImageFormat::Hdr)).unwrap();
    assert_eq!(media.facts.to_string(), "hdr image, 1 by 1, values up to 131072");
    assert_eq!(media.warnings.iter().map(|it| &*it.code).collect::<Vec<_>>(), ["T0430"]);
}

/// A whole JPEG whose header claims 16,384 pixels a side.
pub fn vast_jpeg() -> Vec<u8> {
    let mut jpeg = encoded(image::GrayImage::new(8, 8), image::ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..][..4].copy_from_slice(&[0x40, 0, 0x40, 0]);
    jpeg
}

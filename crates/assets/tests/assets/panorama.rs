//! Panoramas, cooked and read back as a GPU would.

use std::f32::consts::PI;
use std::path::PathBuf;

use glam::Vec3;
use image::{ImageFormat, Rgb, Rgb32FImage, RgbImage};
use trefoil_assets::cook_panorama;

use crate::media::encoded;

/// The five levels of the light, and then the backdrop, as lines of texels.
fn maps(bytes: &[u8]) -> Vec<Vec<Vec<Vec3>>> {
    let mut words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
    let (width, height) = (words.next().unwrap(), words.next().unwrap());
    assert_eq!(width, 2 * height);
    let mut texel = || {
        let word = words.next().unwrap();
        let mantissas = Vec3::from([0, 9, 18].map(|shift| (word >> shift & 511) as f32));
        mantissas * 2_f32.powi((word >> 27) as i32 - 24)
    };
    let maps = [512, 256, 128, 64, 32, width]
        .map(|width| (0..width / 2).map(|_| (0..width).map(|_| texel()).collect()).collect());
    assert_eq!(words.next(), None);
    maps.into()
}

/// Over the whole sphere.
fn mean(map: &[Vec<Vec3>]) -> Vec3 {
    let lines = map.iter().enumerate().map(|(y, line)| {
        let area = ((y as f32 + 0.5) / map.len() as f32 * PI).sin() * PI / 2.0 / map.len() as f32;
        line.iter().sum::<Vec3>() / line.len() as f32 * area
    });
    lines.sum()
}

#[test]
fn a_matt_surface_gets_the_cosine_of_each_light() {
    // Red is an even sky with no ground, green a sun on the horizon, and blue is everywhere.
    let sky = Rgb32FImage::from_fn(128, 64, |x, y| {
        let is_sun = (63..65).contains(&x) && (31..33).contains(&y);
        Rgb([if y < 32 { 2.0 } else { 0.0 }, if is_sun { 100.0 } else { 0.0 }, 0.5])
    });
    let cooked = cook_panorama("sky.exr", &encoded(sky, ImageFormat::OpenExr)).unwrap();
    assert!(cooked.warnings.is_empty());
    let maps = maps(&cooked.bytes);
    assert_eq!(maps[5][31][63], Vec3::new(2.0, 100.0, 0.5));
    for map in &maps {
        assert!(mean(map).abs_diff_eq(mean(&maps[5]), 0.01), "{}", mean(map));
    }
    let matt = &maps[4];
    let sun = 100.0 * (2.0 * PI / 64.0).powi(2) / PI;
    assert!(matt[0].iter().all(|up| up.abs_diff_eq(Vec3::new(2.0, 0.0, 0.5), 0.03)));
    assert!(matt[15][7].x == 0.0 && matt[7][0].y == 0.0);
    assert!((matt[7][16].y / sun - 1.0).abs() < 0.04, "{} is not {sun}", matt[7][16].y);
}

#[test]
fn odd_shapes_and_numbers_are_mended() {
    let odd = [f32::NAN, -1.0, f32::INFINITY];
    let sky = encoded(Rgb32FImage::from_pixel(1, 3, Rgb(odd)), ImageFormat::OpenExr);
    let cooked = cook_panorama("sky.exr", &sky).unwrap();
    assert_eq!(Vec::from_iter(cooked.warnings.iter().map(|it| &*it.code)), ["T2202"]);
    let texels = maps(&cooked.bytes).concat().concat();
    assert!(texels.iter().all(|&texel| texel == Vec3::Z * 65_408.0));
}

#[test]
fn what_is_not_a_panorama_is_refused() {
    let whole = encoded(Rgb32FImage::from_pixel(16, 8, Rgb([1.0; 3])), ImageFormat::Hdr);
    let png = encoded(RgbImage::new(2, 1), ImageFormat::Png);
    for (bytes, code) in [(&whole[..whole.len() - 9], "T0404"), (&png, "T0411"), (&[], "T0411")] {
        let error = cook_panorama("sky.hdr", bytes).err().unwrap();
        assert_eq!((&*error.code, error.file.as_deref()), (code, Some("sky.hdr")));
    }
}

#[test]
fn a_real_sky_keeps_its_power_at_every_roughness() {
    let Some(corpus) = std::env::var_os("TREFOIL_CORPUS").map(PathBuf::from) else {
        return eprintln!("skipped: TREFOIL_CORPUS does not name a folder of models");
    };
    let beach = std::fs::read(corpus.join("env/spiaggia_di_mondello_1k.hdr")).unwrap();
    let maps = maps(&cook_panorama("beach.hdr", &beach).unwrap().bytes);
    assert_eq!(maps[5].len(), 512);
    for map in &maps {
        let share = mean(map) / mean(&maps[5]);
        assert!(share.abs_diff_eq(Vec3::ONE, 0.04), "{share}");
    }
}

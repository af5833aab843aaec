//! Which textures become KTX2, and what the files say of themselves.

use std::io::Read;

use image::{Rgba, RgbaImage};
use ktx2::{ColorModel, SupercompressionScheme, TransferFunction};
use serde_json::{Value, json};
use trefoil_assets::scene::{Image, ImageFormat, Mesh, Node, Primitive, Scene, Texture};
use trefoil_assets::{Cooked, Settings, media};

use super::{encoded, vast_jpeg};
use crate::model::warning;

fn ripples(width: u32, height: u32, alpha: u8) -> Vec<u8> {
    let pixel = |x: u32, y: u32| Rgba([(x * 2) as u8, (y * 2) as u8, (x + y) as u8, alpha]);
    encoded(RgbaImage::from_fn(width, height, pixel), image::ImageFormat::Png)
}

/// Cooks a triangle whose material uses texture 0.
fn cook(png: &[u8], material: &Value, sampler: Value) -> Cooked {
    let triangle = Primitive {
        material: Some(0),
        indices: vec![0, 1, 2],
        positions: glam::Vec3::AXES.into(),
        uvs: vec![vec![glam::Vec2::ZERO; 3]],
        ..Primitive::default()
    };
    let glb = trefoil_assets::write_glb(&Scene {
        nodes: vec![Node { mesh: Some(0), ..Node::default() }],
        meshes: vec![Mesh { primitives: vec![triangle], ..Mesh::default() }],
        materials: vec![material.as_object().unwrap().clone()],
        textures: vec![Texture { image: 0, sampler: sampler.as_object().unwrap().clone() }],
        images: vec![Image { name: "map".into(), format: ImageFormat::Png, bytes: png.into() }],
        ..Scene::default()
    });
    let settings = Settings { compress_textures: true, ..Settings::default() };
    trefoil_assets::cook_with("a.glb", &[], &settings, &mut |_| Ok(glb.clone())).unwrap()
}

fn color() -> Value {
    json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } })
}

#[test]
fn the_slot_decides_the_encoding() {
    let normals = json!({ "normalTexture": { "index": 0 } });
    let etc1s = (ColorModel::ETC1S, TransferFunction::SRGB, SupercompressionScheme::BasisLZ);
    let uastc = (ColorModel::UASTC, TransferFunction::Linear, SupercompressionScheme::Zstandard);
    for (material, alpha, wanted) in
        [(&color(), 255, etc1s), (&color(), 99, etc1s), (&normals, 99, uastc)]
    {
        let png = ripples(130, 127, alpha);
        let image = cook(&png, material, json!({})).images.remove(0);
        assert_eq!(image, cook(&png, material, json!({})).images[0]);
        assert_eq!(
            (image.format, media::dimensions(&image)),
            (ImageFormat::Ktx2, Some((132, 128)))
        );
        let facts = json!(media::inspect("a.ktx2", &image.bytes).unwrap());
        assert_eq!(facts["alpha"], alpha < 255);
        assert!(media::inspect("a.ktx2", &image.bytes[..image.bytes.len() - 1]).is_err());

        let file = ktx2::Reader::new(&*image.bytes).unwrap();
        let scheme = file.header().supercompression_scheme.unwrap();
        assert_eq!(
            (file.color_model().unwrap(), file.transfer_function().unwrap(), scheme),
            wanted
        );
        assert_eq!(file.levels().len(), 8);
        if wanted == uastc {
            let mut blocks = Vec::new();
            let largest = file.levels().next().unwrap().data;
            ruzstd::decoding::StreamingDecoder::new(largest)
                .unwrap()
                .read_to_end(&mut blocks)
                .unwrap();
            assert_eq!(blocks.len(), 33 * 32 * 16);
        }
    }
}

#[test]
fn what_compression_would_spoil_is_left_alone() {
    let swatches = RgbaImage::from_fn(256, 256, |x, y| Rgba([x as u8 & 0xe0, y as u8, 0, 255]));
    let both = json!({ "emissiveTexture": { "index": 0 }, "occlusionTexture": { "index": 0 } });
    let cases = [
        (encoded(swatches, image::ImageFormat::Png), color(), json!({}), "a palette"),
        (ripples(64, 64, 255), color(), json!({}), "too small"),
        (ripples(128, 128, 255), color(), json!({ "magFilter": 9728 }), "unfiltered"),
        (ripples(128, 128, 255), both, json!({}), "as data"),
    ];
    for (png, material, sampler, reason) in cases {
        let cooked = cook(&png, &material, sampler);
        assert_eq!(*cooked.images[0].bytes, png);
        assert!(warning(&cooked, "T0432").contains(reason), "{reason}");
    }
}

#[test]
fn a_damaged_or_vast_image_is_a_warning() {
    let jpeg_of_no_pixels = b"\xff\xd8\xff\xda\0\0\xff\xd9";
    for (jpeg, words) in [(&jpeg_of_no_pixels[..], "malformed"), (&vast_jpeg(), "more than 4096")] {
        let text = warning(&cook(jpeg, &color(), json!({})), "T0431");
        assert!(text.contains(words), "{text}");
    }
}

//! Packed models read back as they were, and textures become KTX2 only where that pays.

use std::io::Cursor;

use serde_json::json;
use trefoil_assets::scene::{Image, ImageFormat, Mesh, Node, Primitive, Scene, Texture};
use trefoil_core::glam::{Vec2, Vec3, Vec4};
use trefoil_publish::Form;

use crate::*;

const FOX: &[u8] = include_bytes!("../../../../templates/third-person/assets/kit/fox.glb");

fn models(site: &Site) -> Vec<&[u8]> {
    site.files().filter(|file| file.0.ends_with(".glb")).map(|file| file.1).collect()
}

fn primitives(glb: &[u8]) -> Vec<Primitive> {
    let (scene, _) = trefoil_assets::read_scene("a.glb", &mut |_| Ok(glb.to_vec())).unwrap();
    scene.meshes.into_iter().flat_map(|mesh| mesh.primitives).collect()
}

#[test]
fn a_packed_model_is_far_smaller_and_reads_back_as_it_was() {
    let project = Project::with_models(&["assets/fox.glb"]);
    project.write("assets/fox.glb", FOX);
    let build = trefoil_workspace::build(&project.dir, &sdk(), None);
    let (site, whole) = (project.site(Form::Data), build.game.unwrap());
    assert!(game(&site).models == whole.models && game(&site).rigs == whole.rigs);
    let (cooked, packed) = (&build.files[&whole.models["assets/fox.glb"].hash], models(&site)[0]);
    assert!(packed.len() * 4 < cooked.len(), "{} of {}", packed.len(), cooked.len());

    let (before, after) = (primitives(cooked), primitives(packed));
    assert_eq!(before.len(), after.len());
    for (old, new) in before.iter().zip(&after) {
        let error = |a: &[Vec3], b: &[Vec3]| {
            assert_eq!(a.len(), b.len());
            a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
        };
        assert!(error(&old.positions, &new.positions) < 1e-4, "a tenth of a millimetre");
        assert!(error(&old.normals, &new.normals) < 2e-3);
        let shade = |colors: &[Vec4]| Vec::from_iter(colors.iter().map(|it| it.truncate()));
        assert!(error(&shade(&old.colors), &shade(&new.colors)) < 2e-4);
        for (old, new) in old.influences.iter().zip(&new.influences) {
            assert!(Vec4::from(old.weights).abs_diff_eq(new.weights.into(), 1e-3));
        }
        // The codec may start a triangle at any of its corners.
        let turned =
            |triangle: &[u32]| (0..3).map(|by| [0, 1, 2].map(|it| triangle[(it + by) % 3])).min();
        assert!(old.indices.chunks(3).map(turned).eq(new.indices.chunks(3).map(turned)));
    }

    // Its own loader would have no decoder, and would want the clips.
    project.write("scripts/view/main.ts", "import \"three/addons/loaders/GLTFLoader.js\";");
    assert!(models(&project.site(Form::Site)) == [&cooked[..]]);
}

/// A triangle with a large texture, whose file has `padding` more bytes than it needs.
fn poster(padding: usize) -> Vec<u8> {
    let pixel = |x: u32, y: u32| image::Rgb([(x / 4) as u8 ^ (y & 1) as u8, (x & 1) as u8 * 9, 0]);
    let mut png = Cursor::new(Vec::new());
    image::RgbImage::from_fn(1024, 1024, pixel)
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let bytes = [png.into_inner(), vec![0; padding]].concat().into();
    let triangle = Primitive {
        material: Some(0),
        indices: vec![0, 1, 2],
        positions: Vec3::AXES.into(),
        uvs: vec![vec![Vec2::ZERO; 3]],
        ..Primitive::default()
    };
    let material = json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
    trefoil_assets::write_glb(&Scene {
        nodes: vec![Node { mesh: Some(0), ..Node::default() }],
        meshes: vec![Mesh { primitives: vec![triangle], ..Mesh::default() }],
        materials: vec![material.as_object().unwrap().clone()],
        textures: vec![Texture { image: 0, sampler: Default::default() }],
        images: vec![Image { name: "map".into(), format: ImageFormat::Png, bytes }],
        ..Scene::default()
    })
}

#[test]
fn a_texture_becomes_ktx2_if_that_saves_more_than_the_transcoder_and_is_not_forbidden() {
    let project = Project::with_models(&["assets/poster.glb"]);
    let endings = || {
        let site = project.site(Form::Data);
        let endings = paths(&site).into_iter().filter_map(|it| it.rsplit('.').next());
        let mut kinds = Vec::from_iter(endings.filter(|it| ["png", "ktx2", "wasm"].contains(it)));
        kinds.sort_unstable();
        let is_named = String::from_utf8_lossy(models(&site)[0]).contains("KHR_texture_basisu");
        (kinds.join(" "), is_named)
    };
    project.write("assets/poster.glb", poster(0));
    assert_eq!(endings(), ("png".into(), false));
    project.write("assets/poster.glb", poster(1_000_000));
    assert_eq!(endings(), ("ktx2 wasm".into(), true));
    project.settle("assets/import.json", json!({ "compressTextures": false }));
    assert_eq!(endings(), ("png".into(), false));
}

//! Builds scenes of boxes and box people, and cooks them.

use std::io::{Cursor, ErrorKind};

use glam::{Quat, Vec2, Vec3};
use serde_json::Value;
use trefoil_assets::scene::*;
use trefoil_assets::{Cooked, cook_with, read_scene, write_glb};
use trefoil_core::Diagnostic;
use trefoil_rig::{Channel, Clip, Interpolation, Property, Trs};

/// The name, parent and place of each bone of a person who is 1.8 m tall and faces +Z.
#[rustfmt::skip]
const BONES: [(&str, usize, [f32; 3]); 19] = [
    ("Hips", 0, [0.0, 1.0, 0.0]), ("Spine", 0, [0.0, 1.2, 0.0]), ("Neck", 1, [0.0, 1.5, 0.0]),
    ("Head", 2, [0.0, 1.75, 0.0]), ("Jaw", 3, [0.0, 1.65, 0.05]),
    ("LeftArm", 1, [0.2, 1.4, 0.0]), ("LeftForeArm", 5, [0.5, 1.4, 0.0]), ("LeftHand", 6, [0.75, 1.4, 0.0]),
    ("RightArm", 1, [-0.2, 1.4, 0.0]), ("RightForeArm", 8, [-0.5, 1.4, 0.0]), ("RightHand", 9, [-0.75, 1.4, 0.0]),
    ("LeftUpLeg", 0, [0.1, 0.9, 0.0]), ("LeftLeg", 11, [0.1, 0.5, 0.0]), ("LeftFoot", 12, [0.1, 0.08, 0.0]),
    ("LeftToeBase", 13, [0.1, 0.05, 0.15]),
    ("RightUpLeg", 0, [-0.1, 0.9, 0.0]), ("RightLeg", 15, [-0.1, 0.5, 0.0]), ("RightFoot", 16, [-0.1, 0.08, 0.0]),
    ("RightToeBase", 17, [-0.1, 0.05, 0.15]),
];
pub const HIPS: usize = 0;
pub const LEFT_ARM: usize = 5;
pub const LEFT_HAND: usize = 7;

/// Closed boxes, each from its least corner to its greatest.
pub fn boxes(corners: &[([f32; 3], [f32; 3])]) -> Primitive {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let mut primitive = Primitive::default();
    for &(min, max) in corners {
        let first = primitive.positions.len() as u32;
        let corner = |it: usize| Vec3::from([0, 1, 2].map(|axis| [min, max][it >> axis & 1][axis]));
        primitive.positions.extend((0..8).map(corner));
        primitive
            .indices
            .extend(FACES.iter().flat_map(|&[a, b, c, d]| [a, b, c, a, c, d].map(|it| it + first)));
    }
    primitive
}

pub fn cube(side: f32) -> Primitive {
    boxes(&[([-side / 2.0, 0.0, -side / 2.0], [side / 2.0, side, side / 2.0])])
}

/// A metre wide and high, with a floor and walls 0.1 m thick.
pub fn cup() -> Primitive {
    boxes(&[
        ([-0.5, 0.0, -0.5], [0.5, 0.1, 0.5]),
        ([-0.5, 0.0, -0.5], [-0.4, 1.0, 0.5]),
        ([0.4, 0.0, -0.5], [0.5, 1.0, 0.5]),
        ([-0.5, 0.0, -0.5], [0.5, 1.0, -0.4]),
        ([-0.5, 0.0, 0.4], [0.5, 1.0, 0.5]),
    ])
}

/// A sheet of `cells` by `cells` squares, with `place` taking the unit square into space.
pub fn sheet(cells: u32, place: impl Fn(Vec2) -> Vec3) -> Primitive {
    let side = cells + 1;
    let uvs: Vec<Vec2> = (0..side * side)
        .map(|it| Vec2::new((it % side) as f32, (it / side) as f32) / cells as f32)
        .collect();
    let square =
        |it: u32| [0, side, 1, 1, side, side + 1].map(|step| it / cells * side + it % cells + step);
    Primitive {
        indices: (0..cells * cells).flat_map(square).collect(),
        positions: uvs.iter().copied().map(place).collect(),
        uvs: vec![uvs],
        ..Primitive::default()
    }
}

pub fn png(side: u32, color: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let pixels = image::RgbImage::from_fn(side, side, |x, y| color(x, y).into());
    pixels.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// A scene, and the other files of its project.
#[derive(Clone, Default)]
pub struct Stage {
    pub scene: Scene,
    pub files: Vec<(&'static str, Vec<u8>)>,
}

impl Stage {
    pub fn of(primitive: Primitive) -> Self {
        let mut stage = Self::default();
        stage.thing("Thing", None, Vec3::ZERO, primitive);
        stage
    }

    /// One person in one mesh, `size` times 1.8 m tall, and its bones.
    pub fn person(size: f32) -> (Self, Vec<usize>) {
        let mut stage = Self::default();
        let armature = stage.node("Armature", None, Vec3::ZERO);
        let bones = stage.skeleton(armature, "", size);
        stage.body("Body", armature, &bones, 0..bones.len());
        (stage, bones)
    }

    pub fn node(&mut self, name: &str, parent: Option<usize>, translation: Vec3) -> usize {
        let rest = Trs { translation, ..Trs::IDENTITY };
        self.scene.nodes.push(Node { name: name.into(), parent, rest, ..Node::default() });
        self.scene.nodes.len() - 1
    }

    pub fn thing(
        &mut self,
        name: &str,
        parent: Option<usize>,
        at: Vec3,
        primitive: Primitive,
    ) -> usize {
        let node = self.node(name, parent, at);
        self.scene.nodes[node].morph_weights = vec![0.0; primitive.morphs.len()];
        self.scene.nodes[node].mesh = Some(self.scene.meshes.len());
        let morph_names = vec![String::new(); primitive.morphs.len()];
        self.scene.meshes.push(Mesh {
            name: name.into(),
            primitives: vec![primitive],
            morph_names,
            ..Mesh::default()
        });
        node
    }

    pub fn skeleton(&mut self, armature: usize, suffix: &str, size: f32) -> Vec<usize> {
        let mut bones: Vec<usize> = Vec::new();
        for (name, parent, place) in BONES {
            let from = bones.get(parent).map_or(Vec3::ZERO, |_| BONES[parent].2.into());
            let parent = bones.get(parent).copied().or(Some(armature));
            let bone =
                self.node(&format!("{name}{suffix}"), parent, (Vec3::from(place) - from) * size);
            self.scene.nodes[bone].is_bone = true;
            bones.push(bone);
        }
        bones
    }

    /// A skinned mesh with a 0.1 m box on each of some bones.
    pub fn body(
        &mut self,
        name: &str,
        parent: usize,
        bones: &[usize],
        clad: std::ops::Range<usize>,
    ) -> usize {
        let placed = self.scene.placements();
        let centres = bones[clad.clone()].iter().map(|&bone| placed[bone].w_axis.truncate());
        let half = self.scene.nodes[bones[HIPS]].rest.translation.length().max(0.01) * 0.05;
        let mut primitive =
            boxes(&centres.map(|it| ((it - half).into(), (it + half).into())).collect::<Vec<_>>());
        primitive.influences =
            clad.flat_map(|it| [Influences::strongest([(it as u16, 1.0)]).0; 8]).collect();
        let node = self.thing(name, Some(parent), Vec3::ZERO, primitive);
        self.scene.nodes[node].skin = Some(self.scene.skins.len());
        let joint_from_mesh = bones.iter().map(|&bone| placed[bone].inverse()).collect();
        self.scene.skins.push(Skin { joints: bones.to_vec(), joint_from_mesh });
        node
    }

    /// A clip of a second that turns some nodes about Z.
    pub fn swing(&mut self, name: &str, nodes: &[usize], radians: f32) {
        let channel = |&node: &usize| Channel {
            node: node as u32,
            property: Property::Rotation,
            interpolation: Interpolation::Linear,
            times: vec![0.0, 1.0],
            values: vec![Quat::IDENTITY.into(), Quat::from_rotation_z(radians).into()],
        };
        self.scene.clips.push(Clip {
            name: name.into(),
            duration: 1.0,
            channels: nodes.iter().map(channel).collect(),
        });
    }

    /// Gives a node's mesh a material of its own.
    pub fn paint(&mut self, node: usize, material: Value) {
        let mesh = self.scene.nodes[node].mesh.unwrap();
        self.scene.meshes[mesh].primitives[0].material = Some(self.scene.materials.len());
        self.scene.materials.push(material.as_object().unwrap().clone());
    }

    /// Gives a node's mesh coordinates, and a material with this image.
    pub fn texture(&mut self, node: usize, png: Vec<u8>) {
        let primitive = &mut self.scene.meshes[self.scene.nodes[node].mesh.unwrap()].primitives[0];
        primitive.uvs = vec![primitive.positions.iter().map(|it| it.truncate()).collect()];
        let index = self.scene.textures.len();
        self.scene.images.push(Image {
            name: "paint".into(),
            format: ImageFormat::Png,
            bytes: png.into(),
        });
        self.scene.textures.push(Texture { image: index, ..Texture::default() });
        self.paint(node, serde_json::json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": index } } }));
    }

    pub fn try_cook(&self, picks: &[&str], settings: Value) -> Result<Cooked, Diagnostic> {
        let model = write_glb(&self.scene);
        cook_with("model.glb", picks, &serde_json::from_value(settings).unwrap(), &mut |path| {
            let other = self.files.iter().find(|it| it.0 == path).map(|it| &it.1);
            other
                .or((path == "model.glb").then_some(&model))
                .cloned()
                .ok_or(ErrorKind::NotFound.into())
        })
    }

    pub fn cook(&self, picks: &[&str], settings: Value) -> Cooked {
        self.try_cook(picks, settings).unwrap_or_else(|error| panic!("{error}"))
    }

    /// What the presenter would be given.
    pub fn prepared(&self, picks: &[&str], settings: Value) -> Scene {
        reread(&self.cook(picks, settings))
    }
}

pub fn reread(cooked: &Cooked) -> Scene {
    let mut read = |path: &str| {
        let image = cooked.images.iter().find(|image| image.file_name() == path);
        Ok(image.map_or_else(|| cooked.glb.clone(), |image| image.bytes.to_vec()))
    };
    read_scene("cooked.glb", &mut read).unwrap().0
}

/// The names of the nodes that have meshes, sorted.
pub fn meshes(scene: &Scene) -> Vec<&str> {
    let mut names: Vec<&str> =
        scene.nodes.iter().filter(|it| it.mesh.is_some()).map(|it| &*it.name).collect();
    names.sort_unstable();
    names
}

pub fn codes(cooked: &Cooked) -> Vec<&str> {
    cooked.warnings.iter().map(|warning| &*warning.code).collect()
}

/// The corners of the triangles of the meshes of one name, at 0.6 s of a clip.
pub fn posed(scene: &Scene, clip: &str, mesh: &str) -> Vec<Vec3> {
    let rest = Clip::default();
    let clip = if clip.is_empty() {
        &rest
    } else {
        scene.clips.iter().find(|it| it.name == clip).unwrap()
    };
    let surface = scene.surface_at(clip, 0.6, |_, node| node.name == mesh);
    surface.triangles.as_flattened().iter().map(|&it| surface.vertices[it as usize]).collect()
}

#[track_caller]
pub fn assert_same(found: Vec<Vec3>, wanted: impl IntoIterator<Item = Vec3>) {
    let wanted = Vec::from_iter(wanted);
    assert!(
        !found.is_empty() && found.len() == wanted.len(),
        "{} points, not {}",
        found.len(),
        wanted.len()
    );
    for (found, wanted) in found.into_iter().zip(wanted) {
        assert!(found.abs_diff_eq(wanted, 1.0e-4), "{found}, not {wanted}");
    }
}

//! Follows primitives to materials, textures and images. The rest may be missing, or of any format.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::buffers::Buffers;
use super::specular;
use crate::media;
use crate::problem::{Problem, Result, item, label};
use crate::scene::{Image, ImageFormat, Scene, Texture};
use crate::slots::{self, Object};
use crate::source::Source;

/// Reads the materials that the scene's primitives name by the file's indices, and renumbers those.
pub(super) fn read(
    buffers: &Buffers,
    source: &mut Source,
    scene: &mut Scene,
    warnings: &mut Vec<Problem>,
) -> Result<()> {
    let gltf = buffers.gltf;
    let mut reader = Reader {
        buffers,
        source,
        textures: Vec::new(),
        images: Vec::new(),
        texture_in_scene: vec![None; gltf.textures.len()],
        image_in_scene: vec![None; gltf.images.len()],
    };
    let (mut in_scene, mut lost_a_texture) = (vec![None; gltf.materials.len()], false);
    for primitive in scene.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        let Some(index) = primitive.material else { continue };
        if item(&in_scene, index, "material")?.is_none() {
            let mut material = gltf.materials[index].clone();
            lost_a_texture |= specular::convert(&mut material);
            reader.bind_textures(&mut material)?;
            in_scene[index] = Some(scene.materials.len());
            scene.materials.push(material);
        }
        primitive.material = in_scene[index];
    }
    warnings.extend(lost_a_texture.then(Problem::specular_glossiness));
    (scene.textures, scene.images) = (reader.textures, reader.images);
    Ok(())
}

struct Reader<'a, 'source> {
    buffers: &'a Buffers<'a>,
    source: &'a mut Source<'source>,
    textures: Vec<Texture>,
    images: Vec<Image>,
    texture_in_scene: Vec<Option<usize>>,
    image_in_scene: Vec<Option<usize>>,
}

impl Reader<'_, '_> {
    fn bind_textures(&mut self, material: &mut Object) -> Result<()> {
        // Other extensions, such as VRM's toon shading, are not drawn, so their images are not needed.
        if let Some(extensions) = material.get_mut("extensions").and_then(|it| it.as_object_mut()) {
            extensions.retain(|name, _| {
                name.starts_with("KHR_materials_") || name == "EXT_materials_bump"
            });
        }
        let mut outcome = Ok(());
        slots::visit_mut(material, &mut |_, slot| {
            let index = slots::texture(slot).filter(|_| outcome.is_ok());
            match index.map_or(Ok(None), |index| self.texture(index)) {
                Ok(Some(index)) => slot["index"] = index.into(),
                Ok(None) => slot.clear(),
                Err(problem) => outcome = Err(problem),
            }
        });
        outcome
    }

    /// `None` for a texture that names no image.
    fn texture(&mut self, index: usize) -> Result<Option<usize>> {
        let gltf = self.buffers.gltf;
        let json = item(&gltf.textures, index, "texture")?;
        if self.texture_in_scene[index].is_some() {
            return Ok(self.texture_in_scene[index]);
        }
        // The first that can be read is taken. KTX2 comes last as it loses most, and needs a transcoder.
        let others = &json.extensions;
        let [webp, avif, ktx2] =
            [&others.webp, &others.avif, &others.ktx2].map(|it| it.as_ref()?.source);
        let mut choices = [webp, json.source, avif, ktx2].into_iter().flatten();
        let Some(first) = choices.next() else { return Ok(None) };
        let image = self
            .image(first)
            .or_else(|problem| choices.find_map(|other| self.image(other).ok()).ok_or(problem))?;
        let sampler = json.sampler.map(|sampler| item(&gltf.samplers, sampler, "sampler"));
        self.texture_in_scene[index] = Some(self.textures.len());
        self.textures
            .push(Texture { image, sampler: sampler.transpose()?.cloned().unwrap_or_default() });
        Ok(self.texture_in_scene[index])
    }

    fn image(&mut self, index: usize) -> Result<usize> {
        let json = item(&self.buffers.gltf.images, index, "image")?;
        if let Some(known) = self.image_in_scene[index] {
            return Ok(known);
        }
        let path = json.uri.as_deref().filter(|uri| !uri.starts_with("data:"));
        let file = path.and_then(|path| path.rsplit(['/', '\\']).next());
        let file = file.map(|file| percent_decode_str(file).decode_utf8_lossy().into_owned());
        let name = file.or_else(|| json.name.clone()).filter(|name| !name.is_empty());
        let label = label(name.as_deref(), index);
        let bytes = match (json.buffer_view, &json.uri) {
            (Some(view), _) => Cow::from(self.buffers.view(view)?),
            (None, Some(uri)) => self.source.uri(uri)?.into(),
            (None, None) => return Err(Problem::corrupt(format!("image {label} is empty"))),
        };
        self.buffers.spend(bytes.len())?;
        let name = name.unwrap_or_else(|| format!("image {index}"));
        let image = media::adopt(&name, &bytes).map_err(|problem| match ImageFormat::of(&bytes) {
            Some(_) => Problem::corrupt(format!("in texture {label}, {}", problem.clause())),
            None => Problem::unsupported(
                &format!("the format of image {label} ({})", problem.clause()),
                "Save it as PNG, JPEG, WebP or KTX2. If it is one of those, it is damaged: copy it again.",
            ),
        })?;
        self.image_in_scene[index] = Some(self.images.len());
        self.images.push(image);
        Ok(self.images.len() - 1)
    }
}

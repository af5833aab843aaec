//! Writes materials, with their textures, samplers and images.

use serde_json::{Value, json};

use super::{Writer, schema};
use crate::scene::ImageFormat;
use crate::slots::{self, Object};

impl Writer<'_> {
    pub(super) fn material(&mut self, index: usize) -> usize {
        self.once("materials", index, |writer| {
            let mut material = schema::conform(&writer.scene.materials[index]);
            slots::visit_mut(&mut material, &mut |_, slot| {
                if let Some(texture) = slots::texture(slot) {
                    slot["index"] = writer.texture(texture).into();
                    writer.use_extensions_of(slot);
                }
            });
            writer.use_extensions_of(&material);
            writer.document.push("materials", material.into())
        })
    }

    fn use_extensions_of(&mut self, object: &Object) {
        for (name, _) in object.get("extensions").and_then(Value::as_object).into_iter().flatten() {
            self.document.use_extension(name);
        }
    }

    fn texture(&mut self, index: usize) -> usize {
        self.once("textures", index, |writer| {
            let texture = &writer.scene.textures[index];
            let mut json = json!({ "source": writer.image(texture.image) });
            let extension = match writer.scene.images[texture.image].format {
                ImageFormat::Png | ImageFormat::Jpeg => None,
                ImageFormat::Webp => Some("EXT_texture_webp"),
                ImageFormat::Avif => Some("EXT_texture_avif"),
                ImageFormat::Ktx2 => Some("KHR_texture_basisu"),
            };
            if let Some(extension) = extension {
                writer.document.require_extension(extension);
                json = json!({ "extensions": { extension: json } });
            }
            let sampler = schema::conform_sampler(&texture.sampler);
            if !sampler.is_empty() {
                json["sampler"] = writer.document.share("samplers", sampler.into()).into();
            }
            writer.document.share("textures", json)
        })
    }

    fn image(&mut self, index: usize) -> usize {
        self.once("images", index, |writer| {
            let image = &writer.scene.images[index];
            if let Some(same) = writer.images.iter().position(|it| it.bytes == image.bytes) {
                return same;
            }
            let kind = format!("image/{}", image.format.extension());
            let mut json = json!({ "name": image.name, "mimeType": kind });
            if writer.is_standalone {
                json["bufferView"] = writer.document.view(&image.bytes, None).into();
            } else {
                json["uri"] = image.file_name().into();
            }
            writer.images.push(image.clone());
            writer.document.push("images", json)
        })
    }
}

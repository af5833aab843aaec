//! Takes a cooked model apart and puts it together again, for whoever ships it in another form.

use serde_json::Value;

use crate::gltf::container;
use crate::media::{Content, content, encode_large};
use crate::slots;

/// The two chunks of a GLB that the cooker wrote.
pub struct CookedGlb<'a> {
    /// The glTF document.
    pub document: Value,
    /// Its one buffer.
    pub binary: &'a [u8],
}

/// An image that all of a model's materials use in one way, and filter.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImageUse {
    /// What the model calls it.
    pub file_name: String,
    /// Whether it is taken as colour, and not as data.
    pub is_color: bool,
}

impl<'a> CookedGlb<'a> {
    /// `None` if `file` is no GLB.
    pub fn split(file: &'a [u8]) -> Option<Self> {
        let parts = container::split(file)?.ok()?;
        let document = serde_json::from_slice(parts.json).ok()?;
        Some(Self { document, binary: parts.binary.unwrap_or_default() })
    }

    /// The file.
    pub fn join(&self) -> Vec<u8> {
        container::join(self.document.to_string().as_bytes(), self.binary)
    }

    /// The names of its images, which lie beside it.
    pub fn images(&self) -> impl Iterator<Item = &str> {
        self.list("images").iter().filter_map(|image| image["uri"].as_str())
    }

    /// The PNG and JPEG images whose uses do not rule out KTX2.
    pub fn compressible_images(&self) -> Vec<ImageUse> {
        const NEAREST: u64 = 9728;
        let mut uses = Vec::new();
        for material in self.list("materials").iter().filter_map(Value::as_object) {
            slots::visit(material, &mut |name, slot| {
                let texture = slots::texture(slot).and_then(|it| self.list("textures").get(it));
                uses.extend(texture.map(|texture| (texture, content(name))));
            });
        }
        let is_filtered = |texture: &Value| {
            let sampler = texture["sampler"].as_u64().map(|it| it as usize);
            sampler.is_none_or(|it| self.document["samplers"][it]["magFilter"] != NEAREST)
        };
        let use_of = |(index, name): (usize, &str)| {
            let mut own = uses.iter().filter(|(texture, _)| texture["source"] == index).peekable();
            let first = own.peek()?.1;
            own.all(|(texture, content)| *content == first && is_filtered(texture))
                .then(|| ImageUse { file_name: name.to_owned(), is_color: first == Content::Color })
        };
        self.images().enumerate().filter_map(use_of).collect()
    }

    fn list(&self, name: &str) -> &[Value] {
        self.document[name].as_array().map_or(&[], Vec::as_slice)
    }
}

impl ImageUse {
    /// The image as KTX2, if it is one for which an import suggests that.
    pub fn encode(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        encode_large(bytes, if self.is_color { Content::Color } else { Content::Data })
    }
}

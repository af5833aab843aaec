//! The images of materials: fetched from the file or from the project, and given glTF's slots.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::convert::{vec3, xyz};
use super::load::{Author, text};
use super::mtl;
use super::seek::{self, Search};
use crate::media;
use crate::problem::{Problem, Result};
use crate::scene::{Image, Scene, Texture};
use crate::source::Source;

const CLAMP_TO_EDGE: u32 = 33071;
const REPEAT: u32 = 10497;

pub(super) struct Textures<'a, 's> {
    model_path: &'a str,
    source: &'a mut Source<'s>,
    /// By the path as written and the length of what is embedded.
    fetched: BTreeMap<(String, usize), Option<Image>>,
    images: Vec<Image>,
    textures: Vec<Texture>,
    pub warnings: Vec<Problem>,
}

impl<'a, 's> Textures<'a, 's> {
    pub fn new(model_path: &'a str, source: &'a mut Source<'s>) -> Self {
        let (fetched, images, textures, warnings) = Default::default();
        Self { model_path, source, fetched, images, textures, warnings }
    }

    /// `None`, with one warning for each file, if there is no image to be had.
    pub fn image(&mut self, texture: &ufbx::Texture) -> Option<Image> {
        let paths = [&texture.raw_relative_filename, &texture.raw_absolute_filename];
        let written = (mtl::statement(texture).map(|(_, file)| file.into()))
            .or_else(|| paths.into_iter().find(|it| !it.is_empty()).map(|it| text(it)));
        let written = written.unwrap_or_default().trim().trim_matches('"').replace('\\', "/");
        let key = (written, texture.content.len());
        if key == (String::new(), 0) {
            return None;
        }
        if !self.fetched.contains_key(&key) {
            let image = self.fetch(&key.0, &texture.content).map_err(|it| self.warnings.push(it));
            self.fetched.insert(key.clone(), image.ok());
        }
        self.fetched[&key].clone()
    }

    /// A file that is no use, such as a Photoshop document, may have a PNG beside it.
    fn fetch(&mut self, written: &str, embedded: &[u8]) -> Result<Image> {
        let name = seek::file_name(written);
        let adopt = |name: &str, bytes: &[u8]| {
            let texture = format!("the texture \"{name}\"");
            media::adopt(name, bytes).map_err(|problem| left_out(&texture, &problem))
        };
        let mut refusal = None;
        if !embedded.is_empty() {
            match adopt(name, embedded) {
                Ok(image) => return Ok(image),
                Err(problem) => refusal = Some(problem),
            }
        }
        let search = Search::new(self.model_path, written);
        for path in search.paths() {
            match self.source.probe(&path)?.map(|it| adopt(seek::file_name(&path), &it)) {
                Some(Ok(image)) => return Ok(image),
                Some(Err(problem)) => refusal = refusal.or(Some(problem)),
                None => {}
            }
        }
        Err(refusal.unwrap_or_else(|| {
            let top = "the project's folder";
            let folders = search.folders.iter().map(|it| if it.is_empty() { top } else { it });
            let folders = folders.collect::<Vec<_>>().join(", ");
            Problem::new(
                "T0420",
                format!(
                    "the texture \"{written}\" is left out: no image of that name is in {folders}"
                ),
                format!("Put \"{name}\" beside the model, or set `atlas` in its import settings."),
            )
        }))
    }

    /// A material's reference to `image`, sampled as `texture` says on a mesh with these UV sets.
    pub fn slot(
        &mut self,
        image: Image,
        texture: &ufbx::Texture,
        uv_sets: &[String],
        author: Author,
    ) -> Value {
        let entry = Texture { image: intern(&mut self.images, image), sampler: sampler(texture) };
        let mut slot = json!({ "index": intern(&mut self.textures, entry) });
        if let Some(set @ 1..) = uv_sets.iter().position(|name| *name == *texture.uv_set) {
            slot["texCoord"] = json!(set);
        }
        if let Some(transform) = transform(texture, author) {
            slot["extensions"] = json!({ "KHR_texture_transform": transform });
        }
        slot
    }

    pub fn finish(self, scene: &mut Scene, warnings: &mut Vec<Problem>) {
        (scene.images, scene.textures) = (self.images, self.textures);
        warnings.extend(self.warnings);
    }
}

/// The warning for an image that `problem` makes useless.
pub(super) fn left_out(what: &str, problem: &Problem) -> Problem {
    Problem::new(
        "T0421",
        format!("{what} is left out: {}", problem.clause()),
        "Save it as a PNG of the same name beside the model.",
    )
}

/// The index of `item` in a list that holds each once.
fn intern<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

fn sampler(texture: &ufbx::Texture) -> Map<String, Value> {
    let clamps = mtl::statement(texture).is_some_and(|(options, _)| options.contains("-clamp on"));
    let modes = [texture.wrap_u, texture.wrap_v]
        .map(|mode| if clamps || mode == ufbx::WrapMode::Clamp { CLAMP_TO_EDGE } else { REPEAT });
    let named = ["wrapS", "wrapT"].into_iter().zip(modes).filter(|it| it.1 != REPEAT);
    named.map(|(name, mode)| (name.to_owned(), json!(mode))).collect()
}

/// From FBX's transform, or MTL's `-s` and `-o`. Both count V from the bottom.
fn transform(texture: &ufbx::Texture, author: Author) -> Option<Value> {
    let option = |name| texture.element.props.find_prop(name).map(|it| xyz(it.value_vec4));
    let ufbx::Transform { translation, rotation, scale } = texture.uv_transform;
    let angle = 2.0 * libm::atan2f(rotation.z as f32, rotation.w as f32);
    // Blender writes how the texture lies in UV space, and others the inverse.
    let (scale, angle) = match author {
        Author::Blender => (vec3(scale).recip(), -angle),
        _ => (vec3(scale), angle),
    };
    let scale = option("s").unwrap_or(scale).truncate();
    let scale = scale.map(|x| if x.is_normal() { x } else { 1.0 });
    let shift = option("o").unwrap_or(vec3(translation));
    let (sin, cos) = libm::sincosf(angle);
    let offset = [shift.x - sin * scale.y, 1.0 - shift.y - cos * scale.y];
    let changes = offset != [0.0; 2] || angle != 0.0 || scale != glam::Vec2::ONE;
    (changes && offset.iter().all(|x| x.is_finite()))
        .then(|| json!({ "offset": offset, "rotation": angle, "scale": scale.to_array() }))
}

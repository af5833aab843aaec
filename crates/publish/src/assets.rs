//! Ships the models, images, fonts and sounds that a game has, and no others.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use trefoil_assets::CookedGlb;
use trefoil_core::Diagnostic;
use trefoil_engine::Game;
use trefoil_workspace::Origins;

use crate::memo::Memo;
use crate::pack::{Bundle, require};
use crate::site::{Part, Site};
use crate::textures::{self, Encoded};
use crate::{code, model};

/// What decodes KTX2 images, by the names that Three.js asks for.
const TRANSCODER: [(&str, &str); 2] =
    [("basis_transcoder.js", "code/basis-#.js"), ("basis_transcoder.wasm", "code/basis-#.wasm")];

/// What shipping a game's assets works from.
pub struct Stock<'a> {
    pub game: &'a Game,
    /// As `Build::files`.
    pub cooked: &'a BTreeMap<u64, Arc<[u8]>>,
    pub origins: &'a Origins,
    pub bundle: Bundle,
    /// Whether a view may load the models itself, and so needs them as they were cooked.
    pub views_load_models: bool,
    pub views_transcode: bool,
}

/// Where a game's assets went.
#[derive(Default)]
pub struct Shipped {
    /// As `Manifest::assets`.
    pub paths: BTreeMap<String, String>,
    /// By a model's hash, the further files that it is drawn with.
    company: BTreeMap<String, Vec<String>>,
    pub has_meshopt: bool,
    /// Whether a model has a KTX2 image.
    pub has_ktx2: bool,
}

impl Shipped {
    /// The files without which a part of the game cannot be drawn. Sounds come as they can.
    pub fn needs(&self, part: &Game) -> BTreeSet<String> {
        let models = part.models.values().map(|model| format!("{:016x}", model.hash));
        let files_of = |hash: String| {
            self.paths.get(&hash).into_iter().chain(self.company.get(&hash).into_iter().flatten())
        };
        models.chain(part.files.values().cloned()).flat_map(files_of).cloned().collect()
    }

    pub fn has_transcoder(&self) -> bool {
        self.paths.contains_key(TRANSCODER[0].0)
    }

    fn add_transcoder(&mut self, bundle: Bundle, site: &mut Site) -> Result<(), Diagnostic> {
        for (name, pattern) in TRANSCODER {
            let path = site.put_hashed(pattern, Part::Player, require(bundle, name)?);
            self.paths.insert(name.to_owned(), path);
        }
        Ok(())
    }
}

impl Stock<'_> {
    pub fn ship(&self, memo: &Memo, site: &mut Site) -> Result<Shipped, Diagnostic> {
        let mut shipped = Shipped::default();
        self.ship_models(memo, site, &mut shipped)?;
        let images = self.game.files.iter().map(|(path, hash)| (path, hash, Part::Images));
        let sounds = self.game.sounds.iter().map(|(path, sound)| (path, &sound.hash, Part::Sounds));
        for (path, hash, part) in images.chain(sounds) {
            let ending = path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
            let file =
                site.put_hashed(&format!("assets/#.{ending}"), part, self.file(hash)?.clone());
            shipped.paths.insert(hash.clone(), file);
        }
        Ok(shipped)
    }

    fn ship_models(
        &self,
        memo: &Memo,
        site: &mut Site,
        shipped: &mut Shipped,
    ) -> Result<(), Diagnostic> {
        let keeping = self.origins.values().filter(|origin| origin.keeps_textures);
        let keeping = BTreeSet::from_iter(keeping.flat_map(|origin| &origin.names));
        let open = |(path, data): (&String, &trefoil_core::ModelData)| {
            let hash = format!("{:016x}", data.hash);
            let glb = CookedGlb::split(self.file(&hash)?).ok_or_else(|| unpackable(path))?;
            let may_change = !self.views_load_models && !keeping.contains(path);
            let uses = if may_change { glb.compressible_images() } else { Vec::new() };
            Ok((path.clone(), hash, glb, uses))
        };
        let models: Vec<_> =
            self.game.models.par_iter().map(open).collect::<Result<_, Diagnostic>>()?;

        let is_ktx2 = |name: &str| name.ends_with(".ktx2");
        let mut transcoder_bytes = 0;
        if !self.views_transcode && !models.iter().any(|model| model.2.images().any(is_ktx2)) {
            let files = TRANSCODER.iter().filter_map(|(name, _)| (self.bundle)(name));
            transcoder_bytes = files.map(|file| file.len()).sum();
        }
        let candidates = models.iter().flat_map(|model| model.3.iter().cloned()).collect();
        let bytes_of = |name: &str| self.file(name).map_or(&[][..], |bytes| bytes);
        let encoded = textures::choose(candidates, bytes_of, transcoder_bytes, memo)?;

        let pack = |(path, hash, mut glb, uses): (String, String, CookedGlb, Vec<_>)| {
            let chosen = uses.iter().filter_map(|image| encoded.get_key_value(image));
            let swaps = chosen.map(|(old, new)| (&*old.file_name, &*new.file_name)).collect();
            textures::swap(&mut glb, &swaps);
            let images = Vec::from_iter(glb.images().map(str::to_owned));
            let cooked = self.file(&hash)?;
            let step = || model::pack(glb).ok_or_else(|| unpackable(&path));
            let bytes = match self.views_load_models {
                true => cooked.to_vec(),
                false => memo.bytes("model", &[cooked, images.concat().as_bytes()], step)?,
            };
            let mut used =
                CookedGlb::split(&bytes).map(|mut it| it.document["extensionsUsed"].take());
            let has_meshopt = model::items(used.as_mut()).any(|it| it == model::EXTENSION);
            Ok((hash, bytes, images, has_meshopt))
        };
        let packed: Vec<_> = models.into_par_iter().map(pack).collect::<Result<_, Diagnostic>>()?;

        for Encoded { file_name, bytes } in encoded.values() {
            site.put(&format!("assets/{file_name}"), Part::Images, &bytes[..]);
        }
        shipped.has_ktx2 = packed.iter().flat_map(|model| &model.2).any(|name| is_ktx2(name));
        if shipped.has_ktx2 || self.views_transcode {
            shipped.add_transcoder(self.bundle, site)?;
        }
        for (hash, bytes, images, has_meshopt) in packed {
            let mut company = Vec::new();
            for name in images {
                let path = format!("assets/{name}");
                if !site.files.contains_key(&path) {
                    site.put(&path, Part::Images, self.file(&name)?.clone());
                }
                let decoder = TRANSCODER.iter().filter(|_| is_ktx2(&name));
                company.extend(decoder.map(|(name, _)| shipped.paths[*name].clone()).chain([path]));
            }
            shipped.has_meshopt |= has_meshopt;
            shipped
                .paths
                .insert(hash.clone(), site.put_hashed("assets/#.glb", Part::Models, bytes));
            shipped.company.insert(hash, company);
        }
        Ok(())
    }

    /// The cooked file whose name is its hash, with or without an extension.
    fn file(&self, name: &str) -> Result<&Arc<[u8]>, Diagnostic> {
        let hash = name.split('.').next().and_then(|hash| u64::from_str_radix(hash, 16).ok());
        hash.and_then(|hash| self.cooked.get(&hash)).ok_or_else(|| code::fault(name, "it is lost"))
    }
}

fn unpackable(path: &str) -> Diagnostic {
    code::fault("This model", "it is not as it was cooked").in_file(path)
}

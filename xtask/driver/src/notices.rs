//! The notices of what a published game can hold of the bundle: `notices.pack`.
//!
//! Each is `GROUP/NUMBER`, and a title on a line above a text. Those of crates are read from the
//! packages that the player's wasm is built from.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{Web, cargo, files, output, root};

const TARGET: &str = "wasm32-unknown-unknown";
/// Three.js has a copy of this library, and not its licence.
const ZSTDDEC: &str = include_str!("../licences/zstddec.txt");
/// As a toolchain's share/doc/rust/COPYRIGHT-library.html has it.
const RUST_COPYRIGHT: &str =
    "Copyright: The Rust Project Developers (see https://thanks.rust-lang.org)";
/// As basisu_transcoder.cpp has it, in the crate basis-universal-sys.
const BASIS_COPYRIGHT: &str = "Copyright (C) 2019-2021 Binomial LLC. All Rights Reserved.";

impl Web {
    /// Writes the pack, unless no package has changed.
    pub fn bundle_notices(&self, out: &Path) -> Result<()> {
        let mut hasher = DefaultHasher::new();
        for file in ["Cargo.lock", "package-lock.json", "xtask/driver/src/notices.rs"] {
            files::read(&root().join(file))?.hash(&mut hasher);
        }
        let mut pack = files::packed("sources", hasher.finish().to_string().as_bytes());
        let file = out.join("notices.pack");
        if files::read(&file).is_ok_and(|old| old.starts_with(&pack)) {
            return Ok(());
        }
        for (number, (group, title, text)) in self.notices()?.into_iter().enumerate() {
            let notice = format!("{title}\n{text}");
            pack.extend(files::packed(&format!("{group}/{number:03}"), notice.as_bytes()));
        }
        files::write(&file, &pack)
    }

    fn notices(&self) -> Result<Vec<(&'static str, String, String)>> {
        let (mit, apache) =
            (text(&root().join("LICENSE-MIT"))?, text(&root().join("LICENSE-APACHE"))?);
        let (_, permission) =
            mit.split_once("Permission").context("LICENSE-MIT is not that licence")?;
        let under_mit = |copyright: &str| format!("{copyright}\n\nPermission{permission}");
        let three = self.folder().join("node_modules/three");
        let decoder = text(&three.join("examples/jsm/libs/meshopt_decoder.module.js"))?;
        let meshopt = decoder.lines().find_map(|line| line.get(line.find("Copyright")?..));

        let fixed = [
            ("player", "Trefoil", mit.clone()),
            ("player", "Three.js", text(&three.join("LICENSE"))?),
            ("player", "Rust's standard library", under_mit(RUST_COPYRIGHT)),
            (
                "meshopt",
                "meshoptimizer",
                under_mit(meshopt.context("the decoder has no copyright line")?),
            ),
            ("ktx2", "KTX-Parse", under_mit("Copyright (c) 2020 Don McCurdy")),
            ("ktx2", "zstddec", ZSTDDEC.to_owned()),
            ("basis", "Basis Universal", format!("{BASIS_COPYRIGHT}\n\n{apache}")),
            (
                "basis",
                "Zstandard, in Basis Universal",
                ZSTDDEC[ZSTDDEC.find("BSD License").unwrap_or(0)..].to_owned(),
            ),
        ];
        let mut notices =
            Vec::from_iter(fixed.map(|(group, title, text)| (group, title.to_owned(), text)));
        for (text, crates) in crate_notices(&apache)? {
            let names = Vec::from_iter(crates.iter().filter_map(|it| it.split(' ').next()));
            notices.push(("player", names.join(", "), format!("{}\n\n{text}", crates.join("\n"))));
        }
        Ok(notices)
    }
}

/// Each licence text of the crates in the player's wasm, with a line for each crate that has it.
fn crate_notices(apache: &str) -> Result<BTreeMap<String, Vec<String>>> {
    let mut tree = cargo();
    tree.args(["tree", "--locked", "--package", "trefoil-wasm", "--no-default-features"]);
    tree.args(["--target", TARGET, "--edges", "normal,no-proc-macro", "--prefix", "none"]);
    let tree = String::from_utf8(output(tree.args(["--format", "{p}|{l}|{r}|"]))?)?;
    let folders = package_folders()?;

    let mut notices = BTreeMap::<_, Vec<_>>::new();
    let rows =
        BTreeSet::from_iter(tree.lines().map(|line| Vec::from_iter(line.split('|').take(3))));
    for row in rows.iter().filter(|row| !row[0].starts_with("trefoil")) {
        let [package, licence, repository] = row[..] else { continue };
        let (name, version) = package.split_once(" v").context("cargo tree names no version")?;
        // A registry's folders have the version in their names, and vendored ones need not.
        let named = |wanted: &str| folders.iter().find(|it| it.ends_with(wanted));
        let folder = named(&format!("{name}-{version}")).or_else(|| named(name));
        let folder = folder.with_context(|| format!("cargo metadata has no {package}"))?;
        let mut line = format!("{name} {version} ({licence}) {repository}").trim_end().to_owned();
        let mut texts = licence_texts(folder, licence)?;
        if texts.is_empty() {
            ensure!(licence.contains("Apache-2.0"), "{package} comes with no text of its licence");
            line += &authors(folder)?;
            texts.push(apache.to_owned());
        }
        notices.entry(texts.join("\n\n")).or_default().push(line);
    }
    Ok(notices)
}

/// The folder of every package. This crate has no JSON parser, and needs only the one field.
fn package_folders() -> Result<Vec<PathBuf>> {
    let arguments = ["metadata", "--locked", "--format-version=1", "--filter-platform", TARGET];
    let metadata = String::from_utf8(output(cargo().args(arguments))?)?;
    let paths =
        metadata.split(r#""manifest_path":""#).skip(1).filter_map(|it| it.split('"').next());
    let folder = |path: &str| Some(Path::new(&path.replace(r"\\", r"\")).parent()?.to_owned());
    Ok(paths.filter_map(folder).collect())
}

/// Of a choice that has MIT in it, that is taken, since its text names the copyright's holder.
fn licence_texts(folder: &Path, licence: &str) -> Result<Vec<String>> {
    let mut names = files::list(folder)?;
    let starts = ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"];
    names.retain(|name| starts.iter().any(|it| name.to_ascii_uppercase().starts_with(it)));
    let is_mit = |name: &String| name.to_ascii_uppercase().contains("MIT");
    if names.iter().any(is_mit) && !licence.contains(" AND ") {
        names.retain(is_mit);
    }
    names.iter().map(|name| text(&folder.join(name))).collect()
}

/// ", by" and the authors that a package's manifest names, without their addresses.
fn authors(folder: &Path) -> Result<String> {
    let manifest = text(&folder.join("Cargo.toml"))?;
    let list = manifest.split_once("\nauthors = [").and_then(|(_, rest)| rest.split(']').next());
    let quoted = list.unwrap_or_default().split('"').skip(1).step_by(2);
    let names = Vec::from_iter(quoted.filter_map(|author| author.split(" <").next()));
    Ok(if names.is_empty() { String::new() } else { format!(", by {}", names.join(", ")) })
}

fn text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&files::read(path)?).replace('\r', "").trim_end().to_owned())
}

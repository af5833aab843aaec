//! Which of a project's files need which.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Serialize;
use trefoil_core::{Diagnostic, Severity};
use trefoil_document::Kind;

use crate::cache::Cache;
use crate::folder::{Folder, normal};
use crate::kind::{AssetKind, file_of, is_importable, picks_of, within};
use crate::mentions::{self, Mentions, is_script};
use crate::parallel;
use crate::rules::{Rules, governors, owner};
use crate::sidecars::Survey;
use crate::tree::Tree;

/// One file's need of another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Edge {
    /// The file that has the need.
    pub from: String,
    /// The file that it needs.
    pub to: String,
    /// What it picks out of that file.
    pub picks: Vec<String>,
    /// Why it needs it.
    pub reason: Reason,
    /// The first line that names it, if `from` is text.
    pub line: Option<u32>,
}

/// Why one file needs another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Reason {
    /// A document or a script has its path.
    Named,
    /// It is a model's buffer, material library or texture.
    Sidecar,
    /// It is a settings file that governs the asset.
    Settings,
    /// The model's settings have it as the atlas, or as a variant.
    Atlas,
}

/// The needs of all of a project's files.
#[derive(Debug, Default)]
pub struct Graph {
    /// Sorted.
    pub edges: Vec<Edge>,
    /// The needs of files that are not there.
    pub missing: Vec<Edge>,
    /// The assets that no level, prefab or script needs, however indirectly.
    pub unused: Vec<String>,
    /// Why some files' needs are not known, and which models do without a texture or materials.
    pub warnings: Vec<Diagnostic>,
}

/// What lies on either side of one file or folder.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Neighbours<'a> {
    /// Its normal path.
    pub path: String,
    /// Its own needs, then theirs, and so on.
    pub uses: Vec<&'a Edge>,
    /// The needs of it, then of those that need it, and so on.
    pub used_by: Vec<&'a Edge>,
}

/// The graph of the project in `dir`. Reads every model, but cooks none.
pub fn graph(dir: &Path) -> Result<Graph, Diagnostic> {
    let folder = Folder::project(dir)?;
    let (tree, cache) = (Tree::new(Some(&folder)), Cache::new(Some(folder.root()), false));
    let (texts, mut problems) = mentions::scan(&folder);
    let mut graph = Graph::default();
    texts.iter().for_each(|mentions| graph.add_mentions(&folder, mentions));

    let mut rules = Rules::new(&tree);
    for (model, survey) in survey_all(&folder, &tree, &cache) {
        let edge = |to: &str, reason| {
            let to = normal(to).unwrap_or_else(|_| to.to_owned());
            Edge { from: model.to_owned(), to, picks: Vec::new(), reason, line: None }
        };
        graph.edges.extend(survey.paths().map(|file| edge(file, Reason::Sidecar)));
        let files = governors(model).filter(|(file, _)| tree.has(file));
        graph.edges.extend(files.map(|(file, _)| edge(&file, Reason::Settings)));
        let settings = rules.settings(model).unwrap_or_default();
        let images = settings.atlas.iter().chain(settings.variants.values());
        graph.edges.extend(images.map(|image| edge(image, Reason::Atlas)));
        match survey.missing {
            Some(file) => graph.missing.push(edge(&file, Reason::Sidecar)),
            None => problems.extend(survey.error),
        }
        // An atlas stands in for whatever the materials lack.
        problems.extend(survey.wants.into_iter().filter(|_| settings.atlas.is_none()));
    }
    // An image, a sound or a font may have a file of its own too, for its provenance.
    for file in &folder.inventory().files {
        if let Some(asset) = owner(file).filter(|asset| tree.has(asset)) {
            let (from, to, picks) = (asset.to_owned(), file.clone(), Vec::new());
            graph.edges.push(Edge { from, to, picks, reason: Reason::Settings, line: None });
        }
    }
    cache.sweep();
    for edges in [&mut graph.edges, &mut graph.missing] {
        edges.sort();
        edges.dedup_by(|a, b| {
            (&a.from, &a.to, &a.picks, a.reason) == (&b.from, &b.to, &b.picks, b.reason)
        });
    }

    let is_root =
        |file: &str| is_script(file) || Kind::of_path(file).is_some_and(|it| it != Kind::Import);
    let used: BTreeSet<_> = graph.walk(is_root, forwards).into_iter().map(|it| &it.to).collect();
    let needed: BTreeSet<_> = graph.edges.iter().map(|edge| &edge.to).collect();
    let is_asset =
        |file: &String| needed.contains(file) || (is_importable(file) && within(file, "assets"));
    let files = folder.inventory().files.iter();
    let unused =
        files.filter(|it| is_asset(it) && !is_root(it) && !used.contains(it)).cloned().collect();
    let warn = |it: Diagnostic| Diagnostic { severity: Severity::Warning, ..it };
    Ok(Graph { unused, warnings: problems.into_iter().map(warn).collect(), ..graph })
}

/// Every model of the project, with what reading it asked for.
pub(crate) fn survey_all<'a>(
    folder: &'a Folder,
    tree: &Tree,
    cache: &Cache,
) -> Vec<(&'a str, Survey)> {
    let files = folder.inventory().files.iter().map(String::as_str);
    let models: Vec<_> = files
        .filter(|it| file_of(it) == *it && AssetKind::of(it) == Some(AssetKind::Model))
        .collect();
    parallel::map(&models, |&model| (model, Survey::of(cache, tree, model)))
}

impl Neighbours<'_> {
    /// Whether `file` is the file that these are the neighbours of, or is in that folder.
    pub fn holds(&self, file: &str) -> bool {
        within(file, &self.path)
    }
}

impl Graph {
    /// Both ways from the file or folder at `path`, as it might be typed in a shell.
    ///
    /// # Errors
    ///
    /// Nothing is there, and nothing needs it.
    pub fn around(&self, dir: &Path, path: &str) -> Result<Neighbours<'_>, Diagnostic> {
        let folder = Folder::project(dir)?;
        let path = folder.typed(file_of(path))?;
        let is_here = |file: &str| within(file, &path);
        let mut used_by = self.walk(is_here, |edge| (&edge.to, &edge.from));
        used_by.extend(self.missing.iter().filter(|edge| is_here(&edge.to)));
        if used_by.is_empty() && !folder.inventory().files.iter().any(|file| is_here(file)) {
            folder.resolve(&path)?;
        }
        Ok(Neighbours { uses: self.walk(is_here, forwards), used_by, path })
    }

    /// The edges that lead on from the files that `is_start` accepts, breadth first.
    fn walk(&self, is_start: impl Fn(&str) -> bool, ends: fn(&Edge) -> (&str, &str)) -> Vec<&Edge> {
        let mut onward: BTreeMap<&str, Vec<&Edge>> = BTreeMap::new();
        let mut found = Vec::new();
        for edge in &self.edges {
            let near = ends(edge).0;
            if is_start(near) { &mut found } else { onward.entry(near).or_default() }.push(edge);
        }
        let mut next = 0;
        while let Some(&edge) = found.get(next) {
            found.extend(onward.remove(ends(edge).1).unwrap_or_default());
            next += 1;
        }
        found
    }

    fn add_mentions(&mut self, folder: &Folder, mentions: &Mentions) {
        let mut seen = BTreeSet::new();
        for mention in mentions.found.iter().filter(|it| seen.insert(&it.text)) {
            let Ok(to) = normal(file_of(&mention.text)) else { continue };
            let has_folder = to.contains('/') && !mention.text.contains("://");
            let edges = match folder.find(&to) {
                Some(_) => &mut self.edges,
                None if has_folder && (is_importable(&to) || Kind::of_path(&to).is_some()) => {
                    &mut self.missing
                }
                None => continue,
            };
            let picks = picks_of(&mention.text).into_iter().map(str::to_owned).collect();
            let (from, line) = (mentions.file.clone(), Some(mention.line));
            edges.push(Edge { from, to, picks, reason: Reason::Named, line });
        }
    }
}

fn forwards(edge: &Edge) -> (&str, &str) {
    (&edge.from, &edge.to)
}

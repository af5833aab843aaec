//! Whether a game's assets may be published.

use std::path::Path;

use trefoil_core::Diagnostic;
use trefoil_document::Kind;
use trefoil_workspace::{Origin, Origins, Reason, graph};

use crate::code;

/// How many files a diagnostic names before it counts the rest.
const MOST_NAMED: usize = 5;

/// An error for each file that is not redistributable, and one warning for those with no licence.
pub fn check(root: &Path, origins: &Origins) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let barred = Vec::from_iter(origins.iter().filter(|it| !it.1.provenance.redistributable));
    let mut edges =
        if barred.is_empty() { Vec::new() } else { graph(root).unwrap_or_default().edges };
    // A setting that names an atlas is no use of it. A model that has it is.
    edges.retain(|edge| {
        edge.reason == Reason::Named && Kind::of_path(&edge.from) != Some(Kind::Import)
    });
    for (path, Origin { provenance, said_of, part_of, .. }) in barred {
        let is_use = |to: &String| to == path || part_of.contains(to);
        let uses = edges.iter().filter(|edge| is_use(&edge.to));
        let users = uses.clone().map(|edge| format!("{}:{}", edge.from, edge.line.unwrap_or(1)));

        let link = said_of.as_ref().map(|target| format!(" leads to {target:?}, which"));
        let mut cause =
            format!("{path:?}{} is marked as not redistributable", link.unwrap_or_default());
        if !provenance.licence.is_empty() {
            cause += &format!(" (its licence is {:?})", provenance.licence);
        }
        if !part_of.is_empty() {
            cause += &format!(". It is a part of {}", some_of(part_of.iter().cloned()));
        }
        let first = uses.into_iter().next();
        if first.is_some() {
            cause += &format!(". It is used by {}", some_of(users));
        }
        let remedy =
            "Use another asset. If its licence does allow this, set \"redistributable\" to true.";
        let error = Diagnostic::error(code::NOT_REDISTRIBUTABLE, cause + ".", remedy);
        found.push(match first {
            Some(edge) => Diagnostic { line: edge.line, ..error.in_file(&edge.from) },
            None => error.in_file(path),
        });
    }

    // A model's licence is taken to cover its parts.
    let is_bare = |it: &Origin| !it.names.is_empty() && it.provenance.licence.is_empty();
    let bare = Vec::from_iter(origins.iter().filter(|it| is_bare(it.1)).map(|it| it.0.clone()));
    if !bare.is_empty() {
        let cause = format!("No licence is given for {}.", some_of(bare.into_iter()));
        let remedy = "Give one with `trefoil assets import PATH --set licence=NAME`, or in the Publish panel.";
        found.push(Diagnostic::warning(code::NO_LICENCE, cause, remedy));
    }
    found
}

fn some_of(mut names: impl Iterator<Item = String>) -> String {
    let named = Vec::from_iter(names.by_ref().take(MOST_NAMED)).join(", ");
    match names.count() {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

//! `trefoil assets deps`: which files need which.

use std::path::Path;

use clap::Args;
use trefoil_workspace::{Edge, Reason};

use crate::report::{Outcome, Report};
use crate::terminal::count;
use crate::text::{grouped, table};

/// The command's options.
#[derive(Args)]
pub struct Deps {
    /// A file or a folder of the project; with none, the whole project
    path: Option<String>,
}

impl Deps {
    /// Only tells: that a file is missing is for `check` to fail on.
    pub fn run(&self, dir: &Path) -> Outcome {
        let graph = trefoil_workspace::graph(dir)?;
        if let Some(path) = &self.path {
            let near = graph.around(dir, path)?;
            let is_near = |file: &str| near.holds(file) || near.uses.iter().any(|it| it.to == file);
            let missing: Vec<_> = graph.missing.iter().filter(|it| is_near(&it.from)).collect();
            let warnings =
                graph.warnings.iter().filter(|it| it.file.as_deref().is_some_and(is_near));
            let mut report = Report::from(Vec::from_iter(warnings.cloned())).line(&near.path);
            report =
                report.lines(section("Uses", &near.uses)).lines(section("Used by", &near.used_by));
            if !missing.is_empty() {
                report = report.lines(section("Missing", &missing));
            }
            return Ok(report.fields(&near).field("missing", missing));
        }
        let summary = format!(
            "\n{}, {} missing, {} unused",
            count(graph.edges.len(), "reference"),
            grouped(graph.missing.len()),
            grouped(graph.unused.len()),
        );
        let unused = graph.unused.iter().map(|file| format!("  {file}"));
        Ok(Report::from(graph.warnings)
            .lines(section("References", &Vec::from_iter(&graph.edges)))
            .lines(section("Missing", &Vec::from_iter(&graph.missing)))
            .line(if graph.unused.is_empty() { "\nUnused: nothing" } else { "\nUnused" })
            .lines(unused)
            .line(summary)
            .field("edges", &graph.edges)
            .field("missing", &graph.missing)
            .field("unused", &graph.unused))
    }
}

fn section(title: &str, edges: &[&Edge]) -> Vec<String> {
    let rows = edges.iter().map(|edge| {
        let line = edge.line.map_or(String::new(), |line| format!(":{line}"));
        let picks: String = edge.picks.iter().flat_map(|pick| ["#", pick]).collect();
        let reason = match edge.reason {
            Reason::Named => "",
            Reason::Sidecar => "  (sidecar)",
            Reason::Settings => "  (settings)",
            Reason::Atlas => "  (atlas)",
        };
        (format!("  {}{line}", edge.from), format!("-> {}{picks}{reason}", edge.to))
    });
    let title = format!("\n{title}{}", if edges.is_empty() { ": nothing" } else { "" });
    [title].into_iter().chain(table(rows.collect())).collect()
}

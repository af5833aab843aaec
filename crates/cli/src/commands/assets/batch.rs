//! Many imported files, in words that fit a screen however many they are.

use std::collections::BTreeMap;

use trefoil_workspace::{Asset, Content, Imported};

use super::card;
use crate::terminal::count;
use crate::text::{grouped, row, some_of, table};

/// Beyond this many files, each line is for a folder.
const MOST_LISTED: usize = 40;

/// What came in, then its warnings and suggestions by kind, then what did not.
pub fn lines(imported: &Imported, is_dry_run: bool) -> Vec<String> {
    let Imported { assets, failures, skipped, .. } = imported;
    let mut lines = table(if assets.len() > MOST_LISTED {
        let folders =
            group(assets.iter().map(|it| (it.path.rsplit_once('/').map_or(".", |it| it.0), it)));
        folders
            .into_iter()
            .map(|(folder, assets)| (format!("{folder}/"), contents(&assets)))
            .collect()
    } else {
        assets.iter().map(|it| (it.path.clone(), card::summary(&it.content))).collect()
    });
    let mut section = |title: &str, rows: Vec<String>| {
        lines.extend((!rows.is_empty()).then(|| format!("\n{title}")).into_iter().chain(rows));
    };

    let warnings = assets
        .iter()
        .flat_map(|asset| asset.warnings.iter().map(move |it| (&*it.code, (asset, it))));
    let warnings = group(warnings).into_iter().map(|(code, found)| {
        let (paths, first) = (found.iter().map(|it| it.0.path.as_str()), found[0].1);
        example(code, 7, paths.collect(), &format!("{} {}", first.cause, first.remedy))
    });
    section("Warnings", warnings.collect());

    let suggestions = assets.iter().flat_map(|asset| {
        let all =
            if let Content::Model(model) = &asset.content { &model.suggestions[..] } else { &[] };
        all.iter().map(move |it| (card::flag(it), (asset, it)))
    });
    let suggestions = group(suggestions).into_iter().map(|(flag, found)| {
        example(&flag, 20, found.iter().map(|it| it.0.path.as_str()).collect(), &found[0].1.message)
    });
    section("Suggestions", suggestions.collect());

    let replaced = assets.iter().flat_map(|asset| &asset.replaced).map(|it| format!("  {it}"));
    let title = if is_dry_run { "To replace" } else { "Replaced" };
    section(title, some_of(&Vec::from_iter(replaced), MOST_LISTED));

    let reasons = group(skipped.iter().map(|it| (it.reason, it.source.display().to_string())));
    let reasons = reasons.into_iter().map(|(reason, sources)| {
        format!("  {reason}:\n{}", row("", 2, some_of(&sources, 5), ", "))
    });
    section("Skipped", reasons.collect());

    let failed = failures.iter().map(|failure| {
        let codes = failure.errors.first().map_or("", |error| &error.code);
        format!("  {codes}  {}", failure.source.display())
    });
    section("Failed, as the errors above say", some_of(&Vec::from_iter(failed), MOST_LISTED));

    let total = |files: fn(&Asset) -> usize| grouped(assets.iter().map(files).sum());
    let (verb, copied, written) = if is_dry_run {
        ("Would import", "to copy", "to write")
    } else {
        ("Imported", "copied", "written")
    };
    lines.push(format!(
        "\n{verb} {}, {} failed, {} skipped. Files: {} {copied}, {} {written}.",
        count(assets.len(), "asset"),
        grouped(failures.len()),
        grouped(skipped.len()),
        total(|asset| asset.copied.len() + asset.replaced.len()),
        total(|asset| asset.written.len()),
    ));
    lines
}

fn group<K: Ord, V>(pairs: impl Iterator<Item = (K, V)>) -> BTreeMap<K, Vec<V>> {
    let mut groups: BTreeMap<K, Vec<V>> = BTreeMap::new();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

/// The files that something is said of, and what is said of the first.
fn example(label: &str, width: usize, mut paths: Vec<&str>, said: &str) -> String {
    paths.dedup();
    let names: Vec<_> =
        paths.iter().map(|it| it.rsplit('/').next().unwrap_or(it).to_owned()).collect();
    let said = if names.len() > 1 { format!("{}: {said}", names[0]) } else { said.to_owned() };
    format!(
        "{}\n{}",
        row(label, width, some_of(&names, 3), ", "),
        row("", width, said.split(' '), " ")
    )
}

/// What one folder holds.
fn contents(assets: &[&Asset]) -> String {
    let reports = || {
        assets.iter().filter_map(|it| {
            if let Content::Model(model) = &it.content { Some(&model.report) } else { None }
        })
    };
    let counts = [
        (reports().count(), "model"),
        (reports().filter(|it| it.humanoid).count(), "humanoid"),
        (reports().map(|it| it.triangles).sum(), "triangle"),
        (reports().map(|it| it.clips.len()).sum(), "clip"),
        (assets.len() - reports().count(), "other file"),
    ];
    let said = counts.into_iter().filter(|it| it.0 > 0).map(|(number, noun)| count(number, noun));
    said.collect::<Vec<_>>().join(", ")
}

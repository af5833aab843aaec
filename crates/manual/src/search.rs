//! Ranks entries for a query, by BM25 over their names, purposes, summaries and bodies.

use std::collections::BTreeMap;

use crate::entry::{Entry, Kind, Rank};
use crate::guides::is_code;
use crate::words::terms;
use crate::{purposes, synonyms};

/// How soon more uses of a word stop counting, and how much a long text is held against an entry.
const SATURATION: f32 = 1.6;
const LENGTH_PENALTY: f32 = 0.5;
/// The length of a usual body, in terms.
const USUAL_LENGTH: f32 = 50.0;
/// What a word counts for in a name, a purpose and a summary, where one in a body counts 1.
const IN_NAME: f32 = 3.0;
const IN_PURPOSE: f32 = 1.5;
const IN_SUMMARY: f32 = 1.0;
/// What a synonym counts for, where the word that was typed counts 1.
const SYNONYM: f32 = 0.7;
/// A hit with less than this share of the best score is left out.
const LEAST_SHARE: f32 = 0.2;
/// No more of a query is read, in bytes.
const LONGEST_QUERY: usize = 400;

const WALKTHROUGHS: [&str; 2] = ["guide:tutorial#", "guide:from-threejs#"];

/// How much of each term an entry has.
pub(crate) struct Terms(BTreeMap<String, f32>);

impl Terms {
    pub fn of(entry: &Entry) -> Self {
        let name = entry.name.split_once(':').map_or(&*entry.name, |(_, name)| name);
        let body = terms(&entry.body);
        let length = (body.len() as f32 / USUAL_LENGTH).max(0.5);
        let in_body = 1.0 / (1.0 - LENGTH_PENALTY + LENGTH_PENALTY * length);
        let mut amounts = BTreeMap::new();
        let parts = [
            (terms(name), IN_NAME),
            (terms(purposes::of(&entry.name)), IN_PURPOSE),
            (terms(&entry.summary), IN_SUMMARY),
            (body, in_body),
        ];
        for (terms, weight) in parts {
            terms.into_iter().for_each(|term| *amounts.entry(term).or_default() += weight);
        }
        Self(amounts)
    }
}

/// The entries that answer `query`, best first.
pub(crate) fn ranked<'a>(entries: &[&'a Entry], query: &str) -> Vec<&'a Entry> {
    let query = &query[..query.floor_char_boundary(LONGEST_QUERY)];
    let typed = terms(query);
    let mut scores = vec![0.0; entries.len()];
    for (index, term) in typed.iter().enumerate() {
        // A word and its synonyms are one wish: the best counts in full, and the rest a little.
        let mut wish = Vec::from_iter(bm25(entries, term).into_iter().map(|it| (it, it)));
        for synonym in synonyms::of(&typed[index..]).filter(|it| !typed.contains(it)) {
            for ((best, sum), score) in wish.iter_mut().zip(bm25(entries, synonym)) {
                (*best, *sum) = (best.max(SYNONYM * score), *sum + SYNONYM * score);
            }
        }
        for (score, (best, sum)) in scores.iter_mut().zip(wish) {
            *score += best + 0.25 * (sum - best);
        }
    }
    let weighed = entries.iter().zip(scores).map(|(&it, score)| (it, score * weight(it)));
    let mut found: Vec<_> = weighed.collect();
    let best = found.iter().map(|it| it.1).fold(0.0, f32::max);
    let codes =
        Vec::from_iter(query.split(|it: char| !it.is_alphanumeric()).filter(|it| is_code(it)));
    for (entry, score) in &mut found {
        if entry.name == query || codes.iter().any(|code| code.eq_ignore_ascii_case(&entry.name)) {
            *score = f32::INFINITY;
        }
    }
    found.retain(|&(_, score)| score > best * LEAST_SHARE);
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    found.into_iter().map(|(entry, _)| entry).collect()
}

/// Each entry's score for one term.
fn bm25(entries: &[&Entry], term: &str) -> Vec<f32> {
    let amount = |entry: &&Entry| entry.terms().0.get(term).copied().unwrap_or_default();
    let amounts: Vec<f32> = entries.iter().map(amount).collect();
    let holders = amounts.iter().filter(|&&it| it > 0.0).count() as f32;
    let rarity = (1.0 + (entries.len() as f32 - holders + 0.5) / (holders + 0.5)).ln();
    amounts.into_iter().map(|it| rarity * it * (SATURATION + 1.0) / (it + SATURATION)).collect()
}

/// Something to use comes before something to read, and both before what is seldom wanted.
fn weight(entry: &Entry) -> f32 {
    match (entry.rank, entry.kind) {
        // Their words are those of a sample game, which is not what they are about.
        (Rank::Part | Rank::Prose, _)
            if WALKTHROUGHS.iter().any(|it| entry.name.starts_with(it)) =>
        {
            0.4
        }
        (Rank::Listed, Kind::Component) => 1.15,
        (Rank::Listed, Kind::Guide) | (Rank::Prose, _) => 0.8,
        (Rank::Listed | Rank::Part, _) => 1.0,
        (Rank::Minor, _) => 0.5,
    }
}

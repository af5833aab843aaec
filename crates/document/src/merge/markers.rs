//! Prints two scenes as one text, with conflict markers around the lines in which they differ.
//!
//! Markers never span two members of an object, and all members but the last end in a comma. So
//! whichever side is kept at each marker, the text parses.

use std::collections::HashMap;

use trefoil_core::Registry;

use super::order;
use crate::model::Scene;
use crate::write::{entity_text, scene_text};

#[derive(Default)]
pub(super) struct Marked {
    pub text: String,
    pub markers: Vec<Marker>,
    lines: u32,
    entity: Option<String>,
    keys: Vec<String>,
}

/// Where a `<<<<<<<` is, and what it is in.
pub(super) struct Marker {
    pub line: u32,
    pub entity: Option<String>,
    pub keys: Vec<String>,
}

/// The lines of one member as each side has them, with no comma at the end.
type Pair<'a> = [&'a [&'a str]; 2];

/// `order` has the ids of both.
pub(super) fn write(ours: &Scene, theirs: &Scene, order: &[&str], registry: &Registry) -> Marked {
    let mut out = Marked::default();
    let heads = [ours, theirs].map(|scene| scene_text(scene, &[]));
    let heads = heads.each_ref().map(|head| Vec::from_iter(head.lines()));
    out.line("{", "");
    // Without the braces, and the empty list of entities.
    out.members(heads.each_ref().map(|lines| &lines[1..lines.len() - 2]), ",");
    out.line("  \"entities\": [", "");
    let texts = [ours, theirs].map(|scene| -> HashMap<&str, String> {
        let text = |entity| format!("    {}", entity_text(entity, registry));
        scene.entities.iter().map(|entity| (entity.id.as_str(), text(entity))).collect()
    });
    let ids = order.iter().filter(|&id| texts.iter().any(|side| side.contains_key(id)));
    let mut ids = ids.peekable();
    while let Some(&id) = ids.next() {
        let lines =
            texts.each_ref().map(|it| Vec::from_iter(it.get(id).map_or("", |it| it).lines()));
        out.entity = Some(id.to_owned());
        out.member([&lines[0], &lines[1]], if ids.peek().is_some() { "," } else { "" });
    }
    out.line("  ]", "");
    out.line("}", "");
    out
}

impl Marked {
    fn member(&mut self, [ours, theirs]: Pair, comma: &str) {
        match (ours, theirs) {
            _ if ours == theirs => self.all(ours, comma),
            ([open, our_body @ .., close], [other, their_body @ .., other_close])
                if (open, close) == (other, other_close) && is_spread(open) =>
            {
                self.line(open, "");
                self.members([our_body, their_body], "");
                self.line(close, comma);
            }
            _ => self.both([ours, theirs], comma),
        }
    }

    /// Prints the inside of an object that has a line for each member.
    fn members(&mut self, bodies: Pair, last_comma: &str) {
        let sides = bodies.map(split);
        let [ours, theirs] = sides.each_ref().map(|it| Vec::from_iter(it.iter().map(|it| &*it.0)));
        let by_key = sides.each_ref().map(|side| -> HashMap<&str, &[&str]> {
            side.iter().map(|(key, lines)| (key.as_str(), lines.as_slice())).collect()
        });
        let keys = order::merged(&ours, &ours, &theirs);
        for (index, key) in keys.iter().enumerate() {
            self.keys.push((*key).to_owned());
            let pair = by_key.each_ref().map(|side| side.get(key).copied().unwrap_or_default());
            self.member(pair, if index + 1 == keys.len() { last_comma } else { "," });
            self.keys.pop();
        }
    }

    /// One pair of markers, with the lines that both sides start and end with left outside.
    fn both(&mut self, [ours, theirs]: Pair, comma: &str) {
        let is_same = |(a, b): &(&&str, &&str)| a == b;
        let most = ours.len().min(theirs.len()).saturating_sub(1);
        let start = ours.iter().zip(theirs).take(most).take_while(is_same).count();
        let ends = ours.iter().rev().zip(theirs.iter().rev());
        let end = ends.take(most - start).take_while(is_same).count();
        self.all(&ours[..start], "");
        let (entity, keys) = (self.entity.clone(), self.keys.clone());
        self.markers.push(Marker { line: self.lines + 1, entity, keys });
        for (marker, side) in [("<<<<<<< ours", ours), ("=======", theirs)] {
            self.line(marker, "");
            self.all(&side[start..side.len() - end], if end == 0 { comma } else { "" });
        }
        self.line(">>>>>>> theirs", "");
        self.all(&ours[ours.len() - end..], comma);
    }

    fn all(&mut self, lines: &[&str], comma: &str) {
        for (index, line) in lines.iter().enumerate() {
            self.line(line, if index + 1 == lines.len() { comma } else { "" });
        }
    }

    fn line(&mut self, line: &str, comma: &str) {
        self.text.extend([line, comma, "\n"]);
        self.lines += 1;
    }
}

/// Whether a line opens an object with a line for each member.
fn is_spread(line: &str) -> bool {
    line.ends_with('{')
}

/// The members in the canonical lines of an object, by their keys. Only a member's first line has
/// a quote right after the least indent.
fn split<'a>(body: &[&'a str]) -> Vec<(String, Vec<&'a str>)> {
    let indent = body.first().map_or(0, |line| line.len() - line.trim_start().len());
    let key = |line: &str| {
        let rest = line.get(indent..).filter(|rest| rest.starts_with('"'))?;
        serde_json::Deserializer::from_str(rest).into_iter::<String>().next()?.ok()
    };
    let members = body.chunk_by(|_, next| key(next).is_none()).map(|lines| {
        let mut lines = lines.to_vec();
        if let Some(last) = lines.last_mut() {
            *last = last.strip_suffix(',').unwrap_or(last);
        }
        (key(lines[0]).unwrap_or_default(), lines)
    });
    members.collect()
}

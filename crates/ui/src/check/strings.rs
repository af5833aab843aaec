//! Checks string tables, and the texts of elements against them.

use serde_json::Value;
use trefoil_core::{Finding, Severity, Surroundings, suggest};

use super::faults::explain;
use super::{brief, check_keys, error, form, under, warning};
use crate::binding::{Scope, key_prefix};
use crate::element::{Element, members};
use crate::language::{Table, base, language_of, plural};
use crate::library::Library;

const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
/// More missing keys than this are counted, not named.
const MOST_NAMED: usize = 8;

pub(super) fn check(
    path: &str,
    body: &Value,
    library: &Library,
    around: Surroundings,
) -> Vec<Finding> {
    let language = language_of(path);
    let mut found = check_keys(&form::strings(), body, &["strings"]);
    let is_part =
        |it: &str| (2..=8).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphanumeric());
    let is_code =
        base(language).len() <= 3 && base(language).bytes().all(|it| it.is_ascii_lowercase());
    if !is_code || !language.split('-').all(is_part) {
        let cause = format!("{} is not the code of a language.", brief(language));
        found.push(error(
            "T1210",
            cause,
            "Name the file such as en.strings.json or pt-BR.strings.json.",
        ));
    }
    if body.get("strings").is_some_and(|it| !it.is_object()) {
        let remedy = r#"Write such as { "hud.score": "Score {Run.score}" }."#;
        found.push(under("strings", error("T1210", "The strings are not an object.", remedy)));
    }
    let first = library.tables.first().filter(|first| first.language != language);
    if let Some(first) = first.filter(|first| first.is_first && body["first"] == true) {
        let cause = format!("\"{}\" is the first language already.", first.language);
        found.push(under("first", error("T1210", cause, "Mark only one.")));
    }
    for (key, entry) in members(&body["strings"]) {
        found.extend(check_entry(entry, language).map(|it| under("strings", under(key, it))));
    }
    // A language with several files hears of what it lacks once.
    let mut own = around.definitions.keys().filter(|it| language_of(it) == language);
    if own.next().is_some_and(|it| it == path) {
        found.extend(missing(language, first, library).map(|it| under("strings", it)));
    }
    found
}

fn check_entry(entry: &Value, language: &str) -> Option<Finding> {
    let is_form = |name: &str| FORMS.contains(&name) || name.parse::<u32>().is_ok();
    if entry.is_string() {
        return None;
    } else if let Some((name, _)) = members(entry).find(|(name, _)| !is_form(name)) {
        let cause = format!("There is no plural form {}.", brief(name));
        return Some(under(name, error("T1210", cause, suggest(name, FORMS))));
    } else if !entry["other"].is_string() || members(entry).any(|(_, it)| !it.is_string()) {
        let remedy =
            r#"Write text, or forms such as { "one": "{count} life", "other": "{count} lives" }."#;
        return Some(error(
            "T1210",
            "This is no string, nor plural forms with an \"other\".",
            remedy,
        ));
    }
    let mut needed = (0..200).map(|count| (count, plural(language, count.into())));
    let (count, form) =
        needed.find(|(count, form)| entry[form].is_null() && entry[count.to_string()].is_null())?;
    let cause = format!("This lacks the form \"{form}\", which \"{language}\" has for {count}.");
    Some(warning("T1211", cause, "Add it: \"other\" is shown meanwhile."))
}

/// The keys of the first language and of the ready-made screens that `language` lacks.
fn missing(language: &str, first: Option<&Table>, library: &Library) -> Option<Finding> {
    let is_own = |table: &&Table| [language, base(language)].contains(&table.language.as_str());
    let own = Vec::from_iter(tables(library).filter(is_own));
    let ready = library.ready_tables.first().into_iter().flat_map(|table| table.strings.keys());
    let wanted = first.into_iter().flat_map(|table| table.strings.keys());
    let ready = ready.filter(|key| first.is_none_or(|it| !it.strings.contains_key(*key)));
    // The names of keys and buttons are much the same everywhere.
    let wanted = wanted.chain(ready).filter(|key| !key.starts_with("control."));
    let lacking = wanted.filter(|key| !own.iter().any(|it| it.strings.contains_key(*key)));
    let lacking = Vec::from_iter(lacking.map(String::as_str));
    let more = match lacking.len().saturating_sub(MOST_NAMED) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let cause = format!(
        "\"{language}\" lacks {}{more}.",
        lacking[..lacking.len().min(MOST_NAMED)].join(", ")
    );
    let remedy = "Translate them: the first language is shown meanwhile. The editor's Screens panel lists all.";
    (!lacking.is_empty()).then(|| warning("T1211", cause, remedy))
}

fn tables(library: &Library) -> impl Iterator<Item = &Table> {
    library.tables.iter().chain(&library.ready_tables)
}

/// Checks an element's text, and every string that it can stand for.
pub(super) fn check_text<'a>(
    element: &'a Element,
    scope: &Scope<'a>,
    library: &'a Library,
) -> Vec<Finding> {
    let mut found = Vec::new();
    for (name, source) in &element.with {
        found.extend(
            scope.eval(source).err().map(|it| under("with", under(name, explain(it, scope)))),
        );
    }
    let (text, scope) = (element.text.as_str(), Scope { with: &element.with, ..scope.clone() });
    if !found.is_empty() || text.is_empty() {
        return found;
    } else if let Err(fault) = scope.fill(text) {
        return vec![under("text", explain(fault, &scope))];
    }
    let (prefix, mut is_known) = (key_prefix(text), false);
    for table in tables(library) {
        let entries: Vec<_> = match prefix {
            Some(prefix) => {
                table.strings.iter().filter(|(key, _)| key.starts_with(prefix)).collect()
            }
            None => table.strings.get_key_value(text).into_iter().collect(),
        };
        is_known |= !entries.is_empty();
        for (key, entry) in entries {
            let forms =
                entry.as_str().into_iter().chain(members(entry).filter_map(|it| it.1.as_str()));
            let mut faults =
                forms.filter_map(|form| scope.fill(form).err()).map(|it| explain(it, &scope).1);
            let place = format!("In \"{key}\" of the table \"{}\"", table.language);
            if let Some(mut fault) = faults.next() {
                fault.cause = format!("{place}: {}", fault.cause);
                found.push((Severity::Warning, fault));
            } else if entry.is_object() && !element.with.iter().any(|(name, _)| name == "count") {
                let cause = format!("{place} are plural forms, and nothing chooses one.");
                found.push(warning(
                    "T1211",
                    cause,
                    r#"Add "with": { "count": "Resource.field" }."#,
                ));
            }
        }
    }
    let is_word =
        |it: &str| it.starts_with(char::is_alphabetic) && it.chars().all(char::is_alphanumeric);
    let is_key =
        text.starts_with(char::is_lowercase) && text.contains('.') && text.split('.').all(is_word);
    if !is_known && (is_key || prefix.is_some()) {
        let keys = tables(library).flat_map(|table| table.strings.keys()).map(String::as_str);
        let remedy = match trefoil_core::nearest(text, keys) {
            Some(near) => format!("Did you mean \"{near}\"?"),
            None => "Add it to a table, such as ui/en.strings.json.".to_owned(),
        };
        found.push(warning("T1211", format!("No string table has {}.", brief(text)), remedy));
    }
    found.into_iter().map(|it| under("text", it)).collect()
}

//! String tables, and what differs from one language to the next.

use serde_json::{Map, Value};

use crate::element::text;
use crate::library::Library;

/// The strings of one language.
pub(crate) struct Table {
    /// Such as `en` or `pt-BR`.
    pub language: String,
    /// What the language calls itself.
    pub name: String,
    pub is_first: bool,
    pub is_ready_made: bool,
    pub strings: Map<String, Value>,
}

impl Table {
    pub fn read(path: &str, body: &Value) -> Self {
        Self {
            language: language_of(path).to_owned(),
            name: text(&body["name"]).to_owned(),
            is_first: body["first"] == true,
            is_ready_made: false,
            strings: body["strings"].as_object().cloned().unwrap_or_default(),
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.is_first |= other.is_first;
        self.strings.extend(other.strings);
        if self.name.is_empty() {
            self.name = other.name;
        }
    }
}

/// The tables in which one language's keys are looked for, in order.
pub(crate) struct Speech<'a> {
    pub language: &'a str,
    tables: Vec<&'a Table>,
}

impl<'a> Speech<'a> {
    /// An empty `language`, or one that the game lacks, is the game's first.
    pub fn new(library: &'a Library, language: &str) -> Self {
        let first = library.tables.first().map_or("en", |table| &table.language);
        let chosen = library.tables.iter().find(|table| table.language == language);
        let language = chosen.map_or(first, |table| &table.language);
        let mut tables: Vec<&Table> = Vec::new();
        for wanted in [language, base(language), first, base(first), "en"] {
            if !tables.iter().any(|table| table.language == wanted) {
                let all = library.tables.iter().chain(&library.ready_tables);
                tables.extend(all.filter(|table| table.language == wanted));
            }
        }
        Self { language, tables }
    }

    /// The string for `key`, in the form that goes with `count`.
    pub fn find(&self, key: &str, count: &dyn Fn() -> f64) -> Option<&'a str> {
        let found = self.tables.iter().filter_map(|it| Some((it, it.strings.get(key)?)));
        // An empty ready-made string only keeps a place for the project's, in whatever language.
        let (table, entry) = found.min_by_key(|&(it, entry)| it.is_ready_made && entry == "")?;
        entry.as_str().or_else(|| {
            let count = count();
            let exact = entry.get(count.to_string());
            exact.or(entry.get(plural(&table.language, count))).or(entry.get("other"))?.as_str()
        })
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.find(key, &|| 1.0)
    }

    /// The string for a key, or else the text itself. Nothing in either is filled in.
    pub fn say<'t>(&self, text: &'t str) -> &'t str
    where
        'a: 't,
    {
        self.get(text).unwrap_or(text)
    }

    pub fn is_right_to_left(&self) -> bool {
        matches!(base(self.language), "ar" | "ckb" | "dv" | "fa" | "he" | "ps" | "ur" | "yi")
    }
}

/// `ui/story/pt-BR.strings.json` is `pt-BR`.
pub(crate) fn language_of(path: &str) -> &str {
    path.rsplit('/').next().and_then(|name| name.strip_suffix(".strings.json")).unwrap_or_default()
}

/// `pt-BR` is `pt`.
pub(crate) fn base(language: &str) -> &str {
    language.split('-').next().unwrap_or_default()
}

/// The plural form that a language has for `count`, by the Unicode CLDR's names. A language that
/// is not listed counts as English does.
pub fn plural(language: &str, count: f64) -> &'static str {
    let (whole, is_whole) = (count.abs() as u64, count.fract() == 0.0);
    let (units, tail) = (whole % 10, whole % 100);
    let is_teen = (11..=19).contains(&tail);
    let is_few = (2..=4).contains(&units) && !is_teen;
    match (base(language), whole) {
        ("id" | "ja" | "km" | "ko" | "lo" | "ms" | "my" | "th" | "vi" | "zh", _) => "other",
        ("fr" | "pt", 0 | 1) if language != "pt-PT" => "one",
        ("am" | "bn" | "fa" | "gu" | "hi" | "kn" | "zu", 0) => "one",
        ("he", 0) if !is_whole => "one",
        ("cs" | "lt" | "sk", _) if !is_whole => "many",
        ("ro" | "sl", _) if !is_whole => "few",
        _ if !is_whole => "other",
        ("be" | "bs" | "hr" | "lt" | "ru" | "sr" | "uk", _) if units == 1 && !is_teen => "one",
        (_, 1) => "one",
        ("be" | "bs" | "hr" | "pl" | "ru" | "sr" | "uk", _) if is_few => "few",
        ("be" | "pl" | "ru" | "uk", _) => "many",
        ("cs" | "sk", 2..=4) | ("ro", 0) => "few",
        ("lt", _) if units > 1 && !is_teen => "few",
        ("ro", _) if (1..=19).contains(&tail) => "few",
        ("sl", _) => ["other", "one", "two", "few", "few"].get(tail as usize).unwrap_or(&"other"),
        ("ar" | "he", 2) => "two",
        ("ar", 0) => "zero",
        ("ar", _) if (3..=10).contains(&tail) => "few",
        ("ar", _) if tail > 10 => "many",
        _ => "other",
    }
}

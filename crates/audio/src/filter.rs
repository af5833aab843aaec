//! The `where` of a trigger: tests of an event's fields, joined by `&&`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use serde_json::{Map, Value};
use trefoil_core::{Field, Invalid, Kind, Schema, suggest};

/// Each with the outcomes of a comparison that it accepts. None comes after one that it starts with.
const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// Accepts an event that passes all of its tests.
pub(crate) struct Filter(Vec<(String, &'static [Ordering], Value)>);

impl Filter {
    pub fn parse(text: &str, event: &Schema) -> Result<Self, Invalid> {
        let mut tests = Vec::new();
        for test in text.split("&&").map(str::trim).filter(|test| !test.is_empty()) {
            let comparison = OPERATORS.iter().find_map(|&(operator, accepted)| {
                test.split_once(operator).map(|(name, value)| (name, accepted, value.trim()))
            });
            let (name, accepted, value) = comparison.unwrap_or(match test.strip_prefix('!') {
                Some(name) => (name, &[Equal], "false"),
                None => (test, &[Equal], "true"),
            });
            let field = field_of(event, name.trim())?;
            tests.push((field.name.clone(), accepted, operand(field, value, test)?));
        }
        Ok(Self(tests))
    }

    pub fn accepts(&self, event: &Map<String, Value>) -> bool {
        self.0.iter().all(|(name, accepted, wanted)| {
            let order = event.get(name).and_then(|found| match found.as_f64() {
                Some(number) => number.partial_cmp(&wanted.as_f64()?),
                None => Some(if found == wanted { Equal } else { Less }),
            });
            order.is_some_and(|order| accepted.contains(&order))
        })
    }
}

pub(crate) fn field_of<'a>(event: &'a Schema, name: &str) -> Result<&'a Field, Invalid> {
    event.field(name).ok_or_else(|| {
        let remedy = suggest(name, event.fields.iter().map(|field| field.name.as_str()));
        Invalid::new("T1104", format!("{} has no field \"{name}\".", event.name), remedy)
    })
}

/// What a field is compared with.
fn operand(field: &Field, text: &str, test: &str) -> Result<Value, Invalid> {
    let word = text.trim_matches(['"', '\'']);
    let is_ordered = test.contains(['<', '>']);
    let value = match &field.kind {
        Kind::F32 | Kind::I32 => text.parse::<f64>().ok().map(Value::from),
        _ if is_ordered || text.contains("||") => None,
        Kind::Bool => text.parse::<bool>().ok().map(Value::from),
        Kind::Enum { options } if !options.iter().any(|option| option == word) => {
            let remedy = suggest(word, options.iter().map(String::as_str));
            return Err(Invalid::new(
                "T1104",
                format!("{} is never \"{word}\".", field.name),
                remedy,
            ));
        }
        Kind::Enum { .. } | Kind::Text | Kind::Asset => Some(word.into()),
        _ => None,
    };
    value.ok_or_else(|| {
        let remedy = "Write tests such as speed > 3, kind == ice or !finished, joined by &&.";
        Invalid::new("T1104", format!("\"{test}\" is not a test of {}.", field.name), remedy)
    })
}

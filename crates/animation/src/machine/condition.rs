//! The `when` of a transition: tests of fields, joined by `&&` and `||`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use trefoil_core::prelude::*;
use trefoil_core::{Registry, suggest};

use super::Fault;
use super::field::{Place, Reading};

const MAX_BYTES: usize = 1024;

/// Each with the outcomes of a comparison that it accepts. None comes after one that it starts with.
const OPERATORS: [(&str, &[Ordering]); 8] = [
    ("===", &[Equal]),
    ("!==", &[Less, Greater]),
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// Holds when all the tests of any one alternative do.
pub(crate) struct Condition(Vec<Vec<Test>>);

struct Test {
    place: Place,
    accepted: &'static [Ordering],
    value: f32,
}

impl Condition {
    /// An empty text always holds.
    pub fn parse(text: &str, registry: &Registry) -> Result<Self, Fault> {
        if text.trim().is_empty() {
            return Ok(Self(vec![Vec::new()]));
        }
        if text.len() > MAX_BYTES {
            let clause = format!("its condition is over {MAX_BYTES} bytes long");
            return Err(Fault::new("T1008", clause, "Work it out in a script, and test a flag."));
        }
        let all = |tests: &str| tests.split("&&").map(|it| Test::parse(it, registry)).collect();
        text.split("||").map(all).collect::<Result<_, _>>().map(Self)
    }

    #[inline]
    pub fn holds(&self, world: &World, id: EntityId) -> bool {
        self.0.iter().any(|all| all.iter().all(|test| test.holds(world, id)))
    }
}

impl Test {
    fn parse(text: &str, registry: &Registry) -> Result<Self, Fault> {
        let text = text.trim();
        let comparison = OPERATORS.iter().find_map(|&(operator, accepted)| {
            text.split_once(operator).map(|(path, value)| (path, accepted, value.trim()))
        });
        let (path, accepted, value) = comparison.unwrap_or(match text.strip_prefix('!') {
            Some(path) => (path, &[Equal], "0"),
            None => (text, &[Less, Greater], "0"),
        });
        let malformed = || {
            let remedy = "Write tests such as Guard.alert, !Guard.alert or Health.current <= 0, \
                          joined by && and ||, with no brackets.";
            Fault::new("T1005", format!("\"{text}\" is not a test"), remedy)
        };
        let path = path.trim();
        if path.is_empty() || !path.chars().all(|it| it.is_alphanumeric() || "._$".contains(it)) {
            return Err(malformed());
        }
        let place = Place::find(path, registry)?;
        let value = match (&place.reading, value) {
            (Reading::Choice(options), _) => {
                let name = comparison.ok_or_else(malformed)?.2.trim_matches(['"', '\'']);
                let index = options.iter().position(|option| option == name).ok_or_else(|| {
                    let remedy = suggest(name, options.iter().map(String::as_str));
                    Fault::new("T1004", format!("{path} is never \"{name}\""), remedy)
                })?;
                index as f32
            }
            (_, "true") => 1.0,
            (_, "false") => 0.0,
            _ => value.parse().ok().filter(|it: &f32| it.is_finite()).ok_or_else(malformed)?,
        };
        Ok(Self { place, accepted, value })
    }

    #[inline]
    fn holds(&self, world: &World, id: EntityId) -> bool {
        let order = self.place.read(world, id).and_then(|found| found.partial_cmp(&self.value));
        order.is_some_and(|order| self.accepted.contains(&order))
    }
}

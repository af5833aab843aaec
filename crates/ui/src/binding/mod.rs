//! Bindings: expressions that read the world, and templates that put them in text. They are worked
//! out as they are read, and write nothing. `check` runs the same code on the schemas alone, so what
//! it accepts and what a game shows cannot differ.

mod expression;
mod readings;
mod template;
mod value;

use serde_json::Value;
use trefoil_core::{EntityId, Field, Registry, SchemaId, World};

use crate::element::{Element, Role};
use crate::language::Speech;
pub(crate) use expression::FUNCTIONS;
use readings::Reading;
pub(crate) use readings::Readings;
pub(crate) use template::key_prefix;
pub(crate) use value::Val;

/// How many items a list shows unless it says otherwise.
pub(crate) const USUAL_ITEMS: f64 = 100.0;

/// Why a binding has no value. Only `check` puts these in words.
pub(crate) enum Fault<'a> {
    /// What was expected, and the text that is there.
    Syntax(&'static str, &'a str),
    /// Nothing has this name.
    Name(&'a str),
    Function(&'a str),
    Member(Val<'a>, &'a str),
    /// A choice is compared with what it can never be.
    Choice(&'a [String], String),
    Format(&'a str),
    /// It reads the page, which the simulation cannot see.
    Page,
}

pub(crate) type Outcome<'a, T = Val<'a>> = Result<T, Fault<'a>>;

/// All that a binding can read.
#[derive(Clone)]
pub(crate) struct Scope<'a> {
    pub registry: &'a Registry,
    /// Without one, every entity has every component and every list one item, all of zeros.
    pub world: Option<&'a World>,
    pub page: Option<&'a Value>,
    pub speech: &'a Speech<'a>,
    /// What the nearest list or nameplate is about, and its place in that list.
    pub item: Option<(Val<'a>, usize)>,
    pub with: &'a [(String, String)],
    /// Hears of every value that is read of the world.
    pub readings: Option<&'a Readings>,
}

impl<'a> Scope<'a> {
    pub fn new(world: &'a World, page: Option<&'a Value>, speech: &'a Speech<'a>) -> Self {
        Self { world: Some(world), ..Self::without_world(world.registry(), page, speech) }
    }

    pub fn without_world(
        registry: &'a Registry,
        page: Option<&'a Value>,
        speech: &'a Speech<'a>,
    ) -> Self {
        Self { registry, world: None, page, speech, item: None, with: &[], readings: None }
    }

    fn note(&self, reading: Reading) {
        if let Some((readings, world)) = self.readings.zip(self.world) {
            readings.note(world, reading);
        }
    }

    #[must_use]
    pub fn about(&self, item: Val<'a>, index: usize) -> Self {
        Self { item: Some((item, index)), ..self.clone() }
    }

    /// Whether a condition holds. An empty one does, and so does one that only the page can judge.
    pub fn holds(&self, condition: &'a str) -> bool {
        condition.is_empty()
            || self.eval(condition).map_or_else(|it| matches!(it, Fault::Page), |it| self.is(&it))
    }

    /// The number that a binding gives, if there is a binding.
    pub fn number_of(&self, binding: &'a str) -> Option<f64> {
        (!binding.is_empty()).then(|| self.eval(binding).unwrap_or_default().number())
    }

    /// The items that a list shows, each with a key that lasts as long as it does.
    pub fn listed(&self, list: &'a Element) -> Vec<(u32, Val<'a>)> {
        let most = list.number("limit", USUAL_ITEMS) as usize;
        let all = self.eval(&list.of).unwrap_or_default();
        let items = self.items(&all, most).unwrap_or_default();
        let key = |(index, item)| match item {
            Val::Entity(id) if matches!(all, Val::Holders(_)) => (id.0, item),
            _ => (index, item),
        };
        (0..).zip(items).map(key).collect()
    }

    /// The field that a control writes.
    pub fn slot(&self, path: &'a str) -> Option<(EntityId, SchemaId, &'a Field)> {
        let (holder, name) = path.trim().rsplit_once('.')?;
        let Ok(Val::Row(id, schema)) = self.eval(holder) else { return None };
        Some((id, schema, self.registry[schema].field(name).filter(|it| !it.read_only)?))
    }

    /// The least and the greatest value of a slider or a meter.
    pub fn range(&self, element: &'a Element) -> (f64, f64) {
        let field = self.slot(&element.value).filter(|_| element.role == Role::Slider);
        let (min, max) = field.map_or((None, None), |(_, _, field)| (field.min, field.max));
        let usual = if element.word("type") == "icons" { 0.0 } else { 1.0 };
        let min = self.number_of(&element.min).or(min).unwrap_or(0.0);
        (min, self.number_of(&element.max).or(max).unwrap_or(usual).max(min))
    }

    /// What a choice offers.
    pub fn options(&self, element: &'a Element) -> Vec<&'a str> {
        let given = crate::element::items(&element.rest["options"]);
        match self.eval(&element.value) {
            Ok(Val::Choice(all, _)) if given.is_empty() => all.iter().map(String::as_str).collect(),
            _ => given.iter().filter_map(Value::as_str).collect(),
        }
    }
}

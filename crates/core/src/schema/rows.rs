//! From an object of a schema's fields to a row, or to all that is wrong with the object.

use serde_json::{Map, Value};

use super::encode::{Nowhere, Store, brief};
use crate::{Field, Invalid, Schema, suggest};

impl Schema {
    /// Every fault in an object of this schema's fields. Fields may be left out.
    pub fn check(&self, value: &Value) -> Vec<Invalid> {
        let members = match self.members(value) {
            Ok(members) => members,
            Err(invalid) => return vec![invalid],
        };
        let mut words = vec![0; self.words()];
        members
            .iter()
            .filter_map(|(name, value)| {
                let field = self.known_field(name);
                field
                    .and_then(|field| self.encode_field(field, value, &mut words, &mut Nowhere))
                    .err()
            })
            .collect()
    }

    /// The given fields in schema order and canonical form, defaults included if they were given.
    pub fn normalize(&self, value: &Value) -> Result<Map<String, Value>, Vec<Invalid>> {
        let faults = self.check(value);
        if !faults.is_empty() {
            return Err(faults);
        }
        let canonical = |field: &Field| {
            Some((field.name.clone(), field.kind.canonical(value.get(&field.name)?)))
        };
        Ok(self.fields.iter().filter_map(canonical).collect())
    }

    /// Writes the fields that `value` gives over those in `row`.
    pub(crate) fn encode(
        &self,
        value: &Value,
        row: &mut [u32],
        store: &mut impl Store,
    ) -> Result<(), Invalid> {
        for (name, value) in self.members(value)? {
            match self.layout().find(|(field, _)| field.name == *name) {
                Some((field, words)) => self.encode_field(field, value, &mut row[words], store)?,
                None => return self.known_field(name).map(drop),
            }
        }
        Ok(())
    }

    pub(crate) fn encode_field(
        &self,
        field: &Field,
        value: &Value,
        words: &mut [u32],
        store: &mut impl Store,
    ) -> Result<(), Invalid> {
        field.encode(&field.kind, value, words, store).map_err(|fault| self.blame(field, fault))
    }

    /// Completes the fault of one field's value.
    pub(crate) fn blame(&self, field: &Field, fault: Invalid) -> Invalid {
        let fault = field.named(fault);
        Invalid { cause: format!("{}{}", self.name, fault.cause), ..fault }
    }

    fn members<'a>(&self, value: &'a Value) -> Result<&'a Map<String, Value>, Invalid> {
        value.as_object().ok_or_else(|| {
            let cause = format!("{} is {}, not an object.", self.name, brief(value));
            Invalid::new("T0202", cause, "Write its fields in braces, or {} for the defaults.")
        })
    }

    fn known_field(&self, name: &str) -> Result<&Field, Invalid> {
        self.field(name).ok_or_else(|| {
            let cause = format!("{} has no field {}.", self.name, brief(&name.into()));
            let remedy = suggest(name, self.fields.iter().map(|field| field.name.as_str()));
            Invalid::new("T0201", cause, remedy).under_key(name)
        })
    }
}

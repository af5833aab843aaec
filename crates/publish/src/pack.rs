//! The web bundle, as xtask/driver writes it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use trefoil_core::Diagnostic;

use crate::code;

/// Gives a file of the web bundle by its name.
pub type Bundle = fn(&str) -> Option<Cow<'static, [u8]>>;

/// A file of the bundle that holds others: each name and each text, ended by a NUL.
pub struct Pack<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Pack<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut parts = str::from_utf8(bytes).unwrap_or_default().split('\0');
        Self(std::iter::from_fn(|| Some((parts.next()?, parts.next()?))).collect())
    }

    pub fn get(&self, name: &str) -> Result<&'a str, Diagnostic> {
        self.0.get(name).copied().ok_or_else(|| lacks(name))
    }

    /// The files under `folder`, by their paths from it.
    pub fn under(&self, folder: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.iter().filter_map(move |(&name, &text)| Some((name.strip_prefix(folder)?, text)))
    }
}

pub fn require(bundle: Bundle, name: &str) -> Result<Cow<'static, [u8]>, Diagnostic> {
    bundle(name).ok_or_else(|| lacks(name))
}

pub fn lacks(name: &str) -> Diagnostic {
    let cause = format!("The web bundle of this trefoil has no {name}.");
    Diagnostic::error(code::BUNDLE, cause, "Run `cargo xtask bundle`, and build it again.")
}

//! The part of the manual that is the same for every project. It is made once, when first used.

use std::sync::LazyLock;

use crate::entry::Entry;
use crate::{guides, reference};

/// The folder under `docs/`, the name and the text of each page.
static DOCS: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/docs.rs"));

const TEST_API: &str = concat!(
    include_str!("../../../web/sdk/src/testing/api.d.ts"),
    include_str!("../../../web/sdk/src/testing/sounds.d.ts"),
);

/// Pages on making the engine, and not games. Only their error codes are taken.
const INTERNAL: [&str; 3] = ["architecture", "benchmarks", "building"];

pub(crate) static LIBRARY: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let pages = |wanted| {
        let pages =
            DOCS.iter().filter(move |&&(folder, name, _)| folder == wanted && name != "README");
        // Git may check pages out with CRLF.
        Vec::from_iter(pages.map(|&(_, name, text)| (name, text.replace("\r\n", "\n"))))
    };
    let (all, mut entries) = (pages(""), reference::entries(&pages("reference")));
    entries.push(reference::module("trefoil/test", &TEST_API.replace("\r\n", "\n")));
    entries.extend(pages("recipes").iter().map(|(name, text)| guides::recipe(name, text)));
    let public = all.iter().filter(|(name, _)| is_guide(name));
    entries.extend(public.flat_map(|(name, text)| guides::guide(name, text)));
    entries.extend(guides::codes(&all));
    entries
});

/// Whether the page of `docs/` with this name is in the manual.
pub(crate) fn is_guide(name: &str) -> bool {
    !INTERNAL.contains(&name) && DOCS.iter().any(|&(folder, page, _)| (folder, page) == ("", name))
}

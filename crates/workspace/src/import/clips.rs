//! Finds clips for a character that has none to get about with.

use std::collections::BTreeSet;

use trefoil_assets::advice::Locomotion;

use super::{Content, Item, Run};
use crate::kind::{AssetKind, file_of};
use crate::mentions;
use crate::rules::Rules;

impl Run<'_> {
    /// The person with the most gaits among `items`, or else among those that the project animates.
    pub(super) fn lender(&self, items: &[Item]) -> Option<(String, Locomotion)> {
        let imported = items.iter().filter(|item| item.errors.is_empty()).filter_map(|item| {
            let Some(Content::Model(analysis)) = &item.content else { return None };
            Some((item.path.clone(), analysis.locomotion.clone()?))
        });
        imported.max_by_key(|it| it.1.gaits).or_else(|| {
            let (documents, _) = mentions::scan(self.tree.folder?);
            let animated = documents.into_iter().filter(|it| it.text.contains("\"Animator\""));
            let named: BTreeSet<_> = animated.flat_map(|it| it.found).map(|it| it.text).collect();
            let models = named.into_iter().filter(|it| AssetKind::of(it) == Some(AssetKind::Model));
            let mut rules = Rules::new(&self.tree);
            let analysed = models.filter_map(|path| {
                let settings = rules.settings(file_of(&path)).ok()?;
                let analysis = self.cache.analyse(&self.tree, &path, &settings).ok()?.value;
                Some((path, analysis.locomotion?))
            });
            analysed.max_by_key(|it| it.1.gaits)
        })
    }
}

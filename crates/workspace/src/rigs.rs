//! The rig of one model, for tools that compare rigs.

use std::path::Path;

use trefoil_assets::Settings;
use trefoil_core::Diagnostic;
use trefoil_rig::Rig;

use crate::cache::Cache;
use crate::folder::Folder;
use crate::import::locate;
use crate::rules::Rules;
use crate::tree::Tree;

/// The rig of the model at `named`, which may end in picks; an empty one if nothing in it moves.
/// A model of the `project` has its settings, and any other the default ones.
pub fn rig(project: Option<&Path>, named: &Path) -> Result<Rig, Vec<Diagnostic>> {
    let one = |error| vec![error];
    let project = project.map(Folder::project).transpose().map_err(one)?;
    let located = locate(project.as_ref(), named).map_err(one)?;
    let outside = located.outside.as_deref().map(Folder::around);
    let tree = Tree::new(outside.as_ref().or(project.as_ref()));
    let (cache, settings) = match project.as_ref().filter(|_| outside.is_none()) {
        Some(it) => {
            (Cache::new(Some(it.root()), false), Rules::new(&tree).settings(&located.path)?)
        }
        None => (Cache::default(), Settings::default()),
    };
    let model = cache.load(&tree, &(located.path + &located.picks), &settings);
    let place = |error: Diagnostic| match (&located.outside, &error.file) {
        (Some(dir), Some(file)) => error.clone().in_file(dir.join(file).display().to_string()),
        _ => error,
    };
    Ok(model.map_err(place).map_err(one)?.rig.unwrap_or_default())
}

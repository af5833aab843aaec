//! Moves an instance's overrides into its prefab, so that every instance gets them.

use serde_json::Map;
use trefoil_core::{Diagnostic, Severity};

use super::{Prefabber, root_of, tidy, written};
use crate::code;
use crate::edit::lookup::{owner, positions};
use crate::model::{Components, Scene};

/// Which overrides are meant.
#[derive(Clone, Copy, Debug)]
pub struct Overrides<'a> {
    /// An instance, or `instance/child`. With no `component`, an instance's children count too.
    pub entity: &'a str,
    /// Only those of this component. The root's `Transform` is taken only if it is named here.
    pub component: Option<&'a str>,
    /// Only this field of it.
    pub field: Option<&'a str>,
}

/// What [`Prefabber::apply`] gives.
#[derive(Debug)]
pub struct Applied {
    /// The scene, without those overrides.
    pub scene: Scene,
    /// The prefab, with them.
    pub prefab: Scene,
    /// A warning for each field that stays, since it refers to an entity outside the instance.
    pub warnings: Vec<Diagnostic>,
}

impl Prefabber<'_> {
    /// Applies overrides to `prefab`, the file of [`Self::prefab_of`] their entity. Those of a
    /// prefab inside it become its own overrides, and the inner prefab stays as it is.
    pub fn apply(&self, which: Overrides, prefab: &Scene) -> Result<Applied, Diagnostic> {
        let (index, child, path) = self.instance(which.entity)?;
        let (id, root) = (self.scene.entities[index].id.as_str(), root_of(prefab));
        let (by_id, in_prefab) = (positions(self.scene), positions(prefab));
        let local = |outer: &str| match owner(self.scene, &by_id, outer)? {
            (at, child) if at == index => Some(child.unwrap_or(root).to_owned()),
            _ => None,
        };
        let mut targets = vec![child];
        if child.is_none() && which.component.is_none() {
            targets.extend(self.scene.entities[index].overrides.keys().map(|it| Some(it.as_str())));
        }

        let (mut scene, mut changed, mut warnings) = (self.scene.clone(), prefab.clone(), vec![]);
        for target in targets {
            let Some((at, nested)) = owner(prefab, &in_prefab, target.unwrap_or(root)) else {
                continue;
            };
            let mut taken = Components::new();
            let whose = target.map_or_else(|| id.to_owned(), |child| format!("{id}/{child}"));
            written(&mut scene.entities[index], target).retain(|name, change| {
                let is_placement = target.is_none() && name == "Transform";
                let is_meant = which.component.map_or(!is_placement, |it| it == name);
                let Some(fields) = change.as_object_mut().filter(|it| is_meant && !it.is_empty())
                else {
                    // A component that is removed, or added with nothing set, has no one field.
                    let goes = is_meant && which.field.is_none();
                    taken.extend(goes.then(|| (name.clone(), change.clone())));
                    return !goes;
                };
                let mut moved = Map::new();
                fields.retain(|field, value| {
                    if which.field.is_some_and(|it| it != field) {
                        return true;
                    }
                    let (mut inner, mut outside) = (value.clone(), None);
                    self.rewrite((name, field), &mut inner, &mut |id| {
                        local(id).ok_or_else(|| outside = Some(id.to_owned())).ok().into()
                    });
                    match &outside {
                        Some(other) => warnings.push(outward(&whose, name, field, other, path)),
                        None => _ = moved.insert(field.clone(), inner),
                    }
                    outside.is_some()
                });
                taken.extend((!moved.is_empty()).then(|| (name.clone(), moved.into())));
                !fields.is_empty()
            });
            self.absorb(&mut changed.entities[at], nested, taken);
        }
        tidy(&mut scene.entities[index]);
        if scene.entities[index] == self.scene.entities[index] && !warnings.is_empty() {
            return Err(Diagnostic { severity: Severity::Error, ..warnings.swap_remove(0) });
        }
        Ok(Applied { scene, prefab: changed, warnings })
    }
}

fn outward(entity: &str, component: &str, field: &str, other: &str, prefab: &str) -> Diagnostic {
    let cause = format!(
        "{component}.{field} of {entity:?} stays an override: it refers to {other:?}, which is \
         not in {prefab:?}."
    );
    Diagnostic::warning(code::OUTWARD_REFERENCE, cause, "Set it on each instance.")
}

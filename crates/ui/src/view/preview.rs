//! One screen by itself, open or not, for an author to look at.

use serde_json::Value;
use trefoil_core::{Credit, DefinitionFiles, World};

use super::{Composer, Node, Page, Reader};
use crate::Nameplate;
use crate::binding::{Scope, Val};
use crate::language::Speech;
use crate::library::{Library, Mode};

/// Shows definitions that need not be those of the world whose values it reads.
pub struct Preview {
    library: Library,
    page: Page,
    shown: Option<Node>,
}

impl Preview {
    /// For a game with this name, these definitions and these credits.
    pub fn new(name: &str, files: &DefinitionFiles, credits: &[Credit]) -> Self {
        let library = Library::new(&mut files.iter().map(|(path, body)| (path.as_str(), body)));
        let page = Page { name: name.to_owned(), credits: credits.to_vec(), ..Page::default() };
        Self { library, page, shown: None }
    }

    /// The patch that brings the page up to date, or `null`. `wish` has the `screen`, the
    /// `language`, the `device`, whether the picture is `portrait`, and whether to show `all`.
    pub fn update(&mut self, world: &World, wish: &Value) -> Value {
        let Self { library, page, .. } = self;
        let word = |key: &str| wish[key].as_str().unwrap_or_default();
        let speech = Speech::new(library, word("language"));
        page.told = wish.as_object().cloned().into();
        page.told["launched"] = true.into();
        page.told["languages"] = vec![speech.language].into();
        let facts = page.to_json(library, world.input.map(), &speech);
        let mut scope = Scope::new(world, Some(&facts), &speech);
        let mut root = Composer::root(library, &scope);
        root.say("portrait", facts["portrait"].clone());
        if let Some(screen) = library.screen(word("screen")) {
            if screen.mode == Mode::Nameplate {
                let mut plates = world.each::<Nameplate>();
                let wearer = plates.find(|(_, it)| world.arena.text(it.screen) == screen.name);
                scope = scope.about(wearer.map_or(Val::Nothing, |(id, _)| Val::Entity(id)), 0);
            }
            let reader = if wish["all"] == true { Reader::Author } else { Reader::Player };
            root.children.extend(Composer::new(reader).screen(library, screen, &scope));
        }
        let patch = root.patch(self.shown.as_ref());
        self.shown = Some(root);
        patch
    }
}

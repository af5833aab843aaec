//! Makes each `@example` a whole script. docs/building.md has the rules for writing one.

use std::collections::BTreeSet;

use oxc::allocator::Allocator;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::{GetSpan, SourceType};
use serde::Serialize;
use trefoil_core::Role;

use super::declarations::{Api, Item, Sort, Subject};

#[derive(Serialize)]
pub struct Example {
    /// Such as `World.spawn.1`.
    pub name: String,
    /// Lines that it has to print.
    prints: Vec<String>,
    pub code: String,
    #[serde(skip)]
    pub imports: Vec<String>,
    #[serde(skip)]
    pub is_view: bool,
}

/// The kind of script that an example belongs in.
struct Frame<'a> {
    /// The function that declares one, and the method that holds its body.
    define: (&'a str, &'a str),
    /// That method's argument.
    context: &'a Item,
    /// Each module that is imported from, with its names. The first that has a name gives it.
    modules: Vec<(&'a str, Vec<&'a str>)>,
}

pub fn all(api: &Api) -> Vec<Example> {
    let schemas = api.registry.schemas().iter().filter(|schema| schema.role != Role::Record);
    let mut names: Vec<_> = schemas.map(|schema| schema.name.as_str()).collect();
    let view = Frame {
        define: ("defineView", "setup"),
        context: api.view.items.iter().find(|item| item.name == "ViewContext").unwrap(),
        modules: vec![("trefoil/view", exports(&api.view)), ("trefoil", names.clone())],
    };
    names.extend(api.subjects.iter().flat_map(exports));
    let simulation = Frame {
        define: ("defineSystem", "run"),
        context: api.item("Context").unwrap(),
        modules: vec![("trefoil", names)],
    };

    let mut examples = Vec::new();
    let subjects = api.subjects.iter().map(|subject| (subject, &simulation));
    for (subject, frame) in subjects.chain([(&api.view, &view)]) {
        for item in &subject.items {
            let members = item.members.iter().map(|it| (format!("{}.{}", item.name, it.name), it));
            for (name, owner) in [(item.name.clone(), item)].into_iter().chain(members) {
                let numbered = owner.examples.iter().zip(1..);
                examples.extend(numbered.map(|(text, n)| frame.fill(format!("{name}.{n}"), text)));
            }
        }
    }
    examples
}

fn exports(subject: &Subject) -> Vec<&str> {
    let names = subject.items.iter().flat_map(|item| match item.sort {
        Sort::Borrowed => item.members.as_slice(),
        _ => std::slice::from_ref(item),
    });
    names.map(|item| item.name.as_str()).collect()
}

impl Frame<'_> {
    fn fill(&self, name: String, text: &str) -> Example {
        let (define, method) = self.define;
        let module = if text.contains(&format!("{define}(")) {
            text.to_owned()
        } else {
            let (top, body) = hoist(text);
            let free = free_names(&body);
            let parts = self.context.members.iter().map(|part| part.name.as_str());
            let parts = parts.filter(|&part| free.contains(part)).collect::<Vec<_>>().join(", ");
            let head = format!(
                "{}{method}({{ {parts} }})",
                if body.contains("await ") { "async " } else { "" }
            );
            format!("{top}{define}({{ id: \"example\", {head} {{\n{body}\n}} }});")
        };

        let (mut free, mut imports, mut imported) = (free_names(&module), String::new(), vec![]);
        for (from, names) in &self.modules {
            let used: Vec<_> = names.iter().copied().filter(|&name| free.remove(name)).collect();
            imported.extend(used.iter().map(ToString::to_string));
            if !used.is_empty() {
                imports += &format!("import {{ {} }} from \"{from}\";\n", used.join(", "));
            }
        }
        let logs = text.lines().filter(|line| line.contains("console."));
        Example {
            name,
            prints: logs.filter_map(|line| Some(line.split_once("); // ")?.1.to_owned())).collect(),
            code: format!("{imports}{module}\n"),
            imports: imported,
            is_view: define == "defineView",
        }
    }
}

/// Splits the imports and the `const X = define…` statements from the rest.
fn hoist(text: &str) -> (String, String) {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, text, SourceType::ts().with_module(true)).parse();
    let (mut top, mut body) = (String::new(), text.to_owned());
    for statement in &parsed.program.body {
        let code = statement.span().source_text(text);
        let words: Vec<_> = code.split(' ').take(4).collect();
        if statement.is_module_declaration()
            || matches!(words[..], ["const", _, "=", value] if value.starts_with("define"))
        {
            top += &format!("{code}\n");
            body = body.replacen(code, "", 1);
        }
    }
    (top, body.trim().to_owned())
}

/// The names that `code` uses and does not declare.
fn free_names(code: &str) -> BTreeSet<String> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, code, SourceType::ts().with_module(true)).parse();
    let scoping = SemanticBuilder::new().build(&parsed.program).semantic.into_scoping();
    scoping.root_unresolved_references().keys().map(ToString::to_string).collect()
}

/// The words and dots of `code` outside its comments, each between spaces, so that a search finds
/// only whole names.
pub fn tokens(code: &str) -> String {
    let lines = code.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let dotted = lines.collect::<Vec<_>>().join(" ").replace('.', " . ");
    let words = dotted.split(|it: char| !it.is_alphanumeric() && it != '.');
    format!(" {} ", words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

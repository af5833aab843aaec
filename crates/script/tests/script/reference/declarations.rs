//! Reads the declarations of the script API, with their doc comments.

use std::fs;
use std::path::Path;

use oxc::allocator::Allocator;
use oxc::ast::ast::{ClassElement, Declaration, Program, PropertyKey, Statement, TSSignature};
use oxc::parser::Parser;
use oxc::span::{GetSpan, SourceType, Span};
use trefoil_core::Registry;

use crate::play::checkout;

pub struct Api {
    /// The files of "trefoil".
    pub subjects: Vec<Subject>,
    /// The module "trefoil/view".
    pub view: Subject,
    pub registry: Registry,
}

/// One file of declarations.
pub struct Subject {
    pub name: String,
    /// The comment that opens the file.
    pub purpose: String,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sort {
    /// A function, a constant or a class.
    Value,
    #[default]
    Type,
    /// What is exported from Three.js. Its members are the names.
    Borrowed,
    Method,
    Property,
}

/// An export, or a member of one.
#[derive(Default)]
pub struct Item {
    pub name: String,
    pub sort: Sort,
    /// As it is declared, without the members.
    pub signature: String,
    pub doc: String,
    pub examples: Vec<String>,
    pub extends: Vec<String>,
    pub members: Vec<Item>,
}

impl Api {
    pub fn read() -> Self {
        let files = fs::read_dir(checkout().join("web/sdk/src/api")).unwrap();
        let read = |path: &Path| {
            let name = path.file_name().unwrap().to_string_lossy();
            Subject::read(name.trim_end_matches(".d.ts"), path)
        };
        let mut subjects: Vec<_> = files.map(|file| read(&file.unwrap().path())).collect();
        subjects.sort_by(|a, b| a.name.cmp(&b.name));
        let view = Subject::read("view", &checkout().join("web/runtime/src/view/api.d.ts"));
        Self { subjects, view, registry: trefoil_engine::registry(&[]).unwrap() }
    }

    /// The exports of "trefoil".
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.subjects.iter().flat_map(|subject| &subject.items)
    }

    pub fn item(&self, name: &str) -> Option<&Item> {
        self.items().find(|item| item.name == name)
    }
}

impl Subject {
    fn read(name: &str, path: &Path) -> Self {
        let (text, allocator) = (fs::read_to_string(path).unwrap(), Allocator::default());
        let parsed = Parser::new(&allocator, &text, SourceType::d_ts()).parse();
        assert!(parsed.diagnostics.errors().next().is_none(), "{} does not parse", path.display());
        let opening: Vec<_> = text.lines().map_while(|line| line.strip_prefix("// ")).collect();
        let program = &parsed.program;
        let items = program.body.iter().filter_map(|statement| export(program, statement));
        Self { name: name.to_owned(), purpose: opening.join(" "), items: join_overloads(items) }
    }
}

impl Item {
    /// Of a property: its type, as it is written.
    pub fn type_name(&self) -> &str {
        self.signature.split_once(": ").map_or("", |(_, name)| name)
    }

    /// The declaration at `span`, with the doc comment before it.
    fn at(program: &Program, span: Span, name: &str, sort: Sort) -> Self {
        let text = program.source_text;
        let mut before = program.comments.iter().filter(|it| it.attached_to == span.start);
        let comment = before.rfind(|it| it.is_jsdoc()).map_or("", |it| it.span.source_text(text));
        let lines = comment.trim_start_matches("/**").trim_end_matches("*/").lines().map(|line| {
            let line = line.trim();
            line.strip_prefix("* ").or(line.strip_prefix('*')).unwrap_or(line)
        });
        let comment = lines.collect::<Vec<_>>().join("\n");
        let mut parts = comment.split("@example").map(|part| part.trim().to_owned());

        let line_start = text[..span.start as usize].rfind('\n').map_or(0, |end| end + 1);
        let margin = format!("\n{}", " ".repeat(span.start as usize - line_start));
        let signature = span.source_text(text).replace(&margin, "\n");
        Self {
            name: name.to_owned(),
            sort,
            signature: signature.trim_start_matches("export ").trim_end_matches([';', ' ']).into(),
            doc: parts.next().unwrap_or_default(),
            examples: parts.collect(),
            ..Self::default()
        }
    }
}

fn export(program: &Program, statement: &Statement) -> Option<Item> {
    let span = statement.span();
    let declaration = match statement {
        Statement::ExportDeclaration(it) => &it.declaration,
        Statement::ExportNamedDeclaration(it) => {
            let names = it.specifiers.iter().map(|name| Item {
                name: name.exported.name().to_string(),
                sort: if name.export_kind.is_type() { Sort::Type } else { Sort::Value },
                ..Item::default()
            });
            let item = Item::at(program, span, "Three.js", Sort::Borrowed);
            return Some(Item { members: names.collect(), ..item });
        }
        _ => return None,
    };
    let head =
        |body: Span, name, sort| Item::at(program, Span::new(span.start, body.start), name, sort);
    let member =
        |key: &PropertyKey, span, sort| Some(Item::at(program, span, &key.static_name()?, sort));
    Some(match declaration {
        Declaration::TSInterfaceDeclaration(it) => {
            let members = it.body.body.iter().filter_map(|signature| match signature {
                TSSignature::TSMethodSignature(it) => member(&it.key, it.span, Sort::Method),
                TSSignature::TSPropertySignature(it) => member(&it.key, it.span, Sort::Property),
                other => Some(Item::at(program, other.span(), "", Sort::Property)),
            });
            Item {
                members: join_overloads(members),
                extends: it.extends.iter().map(|base| base.type_name.to_string()).collect(),
                ..head(it.body.span, &it.id.name, Sort::Type)
            }
        }
        Declaration::ClassDeclaration(it) => {
            let members = it.body.body.iter().filter_map(|element| {
                let is_method = matches!(element, ClassElement::MethodDefinition(_));
                let sort = if is_method { Sort::Method } else { Sort::Property };
                member(element.property_key()?, element.span(), sort)
            });
            let class = head(it.body.span, &it.id.as_ref()?.name, Sort::Value);
            Item { members: join_overloads(members), ..class }
        }
        Declaration::VariableDeclaration(it) => {
            Item::at(program, span, &it.declarations[0].id.get_identifier_name()?, Sort::Value)
        }
        Declaration::FunctionDeclaration(it) => {
            Item::at(program, span, &it.id.as_ref()?.name, Sort::Value)
        }
        other => Item::at(program, span, &other.id()?.name, Sort::Type),
    })
}

fn join_overloads(items: impl Iterator<Item = Item>) -> Vec<Item> {
    let mut joined: Vec<Item> = Vec::new();
    for item in items {
        match joined.last_mut() {
            Some(last) if last.name == item.name && item.sort != Sort::Property => {
                last.signature += &format!("\n{}", item.signature);
                last.doc = format!("{}\n\n{}", last.doc, item.doc).trim().to_owned();
                last.examples.extend(item.examples);
            }
            _ => joined.push(item),
        }
    }
    joined
}

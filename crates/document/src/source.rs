//! From a file's bytes to JSON values and comments, and from a JSON path back to a line.
//!
//! Nothing here knows what a level is. Text that would lose something by being parsed and
//! written again (a repeated key, a number too large to hold) is refused.

use std::collections::HashMap;
use std::ops::Range;

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{
    CollectOptions, CommentCollectionStrategy, ParseOptions, ParseResult, Scanner, ScannerOptions,
    ast,
};
use serde_json::{Map, Number, Value};
use trefoil_core::{Diagnostic, Invalid, PathStep, Subject};

use crate::problem::{At, MAX_PROBLEMS, Problems};
use crate::{code, plain};

/// The largest document, in bytes.
pub const MAX_BYTES: usize = 256 << 20;
/// The deepest nesting of objects and arrays.
pub const MAX_DEPTH: usize = 64;

/// How many characters a syntax error quotes.
const EXCERPT: usize = 20;

/// JSON with comments and trailing commas. The rest of JSON5 stays out, so that a forgotten
/// comma or quote is reported rather than guessed at.
const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// The text of one file, with the path that diagnostics name it by.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    path: &'a str,
    text: &'a str,
}

/// A parsed file.
pub(crate) struct Parsed {
    pub value: Value,
    pub comments: Vec<Comment>,
}

/// A comment, and the index of the entity it is about; `None` stands for the file.
pub(crate) struct Comment {
    pub entity: Option<usize>,
    pub text: String,
}

impl<'a> Source<'a> {
    /// Takes `bytes` as UTF-8, with or without a byte-order mark.
    pub fn new(path: &'a str, bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let start = Source { path, text: "" };
        if bytes.len() > MAX_BYTES {
            let cause = format!("The file is larger than {} MiB.", MAX_BYTES >> 20);
            let error = Diagnostic::error(code::LIMIT, cause, "Split it into smaller files.");
            return Err(start.place(error, 0));
        }
        let not_utf8 = |cause| Diagnostic::error(code::ENCODING, cause, "Save it as UTF-8.");
        // Without a mark, UTF-16 shows as a zero byte beside the first ASCII character.
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] | [1..=0x7f, 0, ..] = bytes {
            return Err(start.place(not_utf8("The file is UTF-16 text.".to_owned()), 0));
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        match str::from_utf8(bytes) {
            Ok(text) => Ok(Source { path, text }),
            Err(error) => {
                let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                let byte = bytes[error.valid_up_to()];
                let cause = format!("The file is not UTF-8 text: it has the byte {byte:#04x}.");
                Err(Source { path, text }.place(not_utf8(cause), text.len()))
            }
        }
    }

    /// The decoded text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Parses any JSON file as a document would be, and gives what `read` refuses its line.
    pub fn read_with<T>(
        &self,
        read: impl FnOnce(&Value) -> Result<T, Invalid>,
    ) -> Result<T, Vec<Diagnostic>> {
        read(&self.parse()?.value).map_err(|fault| {
            let mut problems = Problems::default();
            problems.invalid(&At::Root, fault);
            self.locate(problems)
        })
    }

    /// Gives a line of this level to each problem that has none and whose subject is in it.
    pub fn place_subjects(&self, problems: &mut [Diagnostic]) {
        let Some(root) = self.tree().ok().and_then(|tree| tree.value) else { return };
        let list = root.as_object().and_then(|root| root.get_array("entities"));
        let entities = list.into_iter().flat_map(|list| &list.elements);
        let by_id: HashMap<&str, &ast::Object> = (entities.filter_map(ast::Value::as_object))
            .filter_map(|entity| Some((&*entity.get_string("id")?.value, entity)))
            .collect();
        for problem in problems.iter_mut().filter(|problem| problem.line.is_none()) {
            if let Some(offset) = problem.subject.as_ref().and_then(|it| subject_offset(&by_id, it))
            {
                *problem = self.place(problem.clone(), offset);
            }
        }
    }

    pub(crate) fn parse(&self) -> Result<Parsed, Vec<Diagnostic>> {
        if let Some(value) = plain::parse(self.text) {
            return Ok(Parsed { value, comments: Vec::new() });
        }
        let tree = self.tree().map_err(|error| self.explain(&error))?;
        let Some(root) = tree.value else {
            let remedy = "Restore it, or start it with { \"kind\": ..., \"version\": 1 }.";
            let error = Diagnostic::error(code::SYNTAX, "The file is empty.", remedy);
            return Err(vec![self.place(error, 0)]);
        };
        let comments = self.comments(&root, tree.comments.unwrap_or_default());
        let mut errors = Vec::new();
        let value = self.convert(root, 0, &mut errors);
        if errors.is_empty() { Ok(Parsed { value, comments }) } else { Err(errors) }
    }

    /// Gives each problem its file, line and column, and puts them in the order of the file.
    pub(crate) fn locate(&self, problems: Problems) -> Vec<Diagnostic> {
        let found = problems.finish();
        if found.is_empty() {
            return Vec::new();
        }
        let root = self.tree().ok().and_then(|tree| tree.value);
        let offset = |path: &[PathStep]| root.as_ref().map_or(0, |root| offset_of(root, path));
        let mut placed: Vec<_> = (found.into_iter())
            .map(|(path, diagnostic)| self.place(diagnostic, offset(&path)))
            .collect();
        placed.sort_by_key(|diagnostic| (diagnostic.line, diagnostic.column));
        placed
    }

    pub(crate) fn tree(&self) -> Result<ParseResult<'a>, ParseError> {
        let collect =
            CollectOptions { comments: CommentCollectionStrategy::Separate, tokens: false };
        jsonc_parser::parse_to_ast(self.text, &collect, &DIALECT)
    }

    fn place(&self, diagnostic: Diagnostic, offset: usize) -> Diagnostic {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        diagnostic.in_file(self.path).at(line as u32, column as u32)
    }

    /// Says why the text is not JSON. A merge conflict is the likelier story when there is one.
    pub(crate) fn explain(&self, error: &ParseError) -> Vec<Diagnostic> {
        let conflicts = self.conflicts();
        if !conflicts.is_empty() {
            return conflicts;
        }
        let offset = error.range().start;
        if let Some(start) = self.runaway_text().filter(|&start| start <= offset) {
            let cause = "Broken JSON: this text runs on past the end of its line.";
            let error = Diagnostic::error(code::SYNTAX, cause, "Add the missing double quote.");
            return vec![self.place(error, start)];
        }
        use ParseErrorKind as Kind;
        let remedy = match error.kind() {
            Kind::NestingDepthExceeded => return vec![self.place(too_deep(), offset)],
            Kind::ExpectedComma => "Add a comma here, or the quote or bracket missing before it.",
            Kind::UnexpectedComma => "Remove the comma, or put the missing value before it.",
            Kind::UnterminatedObject => "Close this object with }. Was the file cut short?",
            Kind::UnterminatedArray => "Close this list with ]. Was the file cut short?",
            Kind::UnterminatedCommentBlock => "Close the comment with */.",
            Kind::MultipleRootJsonValues => "Remove this text, or the extra bracket before it.",
            Kind::ExpectedColonAfterObjectKey => "Write each entry as \"name\": value.",
            Kind::String(_) => "Close the text with \", and write / rather than \\ in paths.",
            Kind::UnexpectedWord
            | Kind::ExpectedStringObjectProperty
            | Kind::SingleQuotedStringsNotAllowed => "Put names and text in double quotes.",
            Kind::BareDecimalPointNumbersNotAllowed
            | Kind::ExpectedDigit
            | Kind::ExpectedDigitFollowingNegativeSign
            | Kind::ExpectedPlusMinusOrDigitInNumberLiteral
            | Kind::HexadecimalNumbersNotAllowed
            | Kind::NonFiniteNumbersNotAllowed
            | Kind::UnaryPlusNumbersNotAllowed => "Write numbers like 2, -0.5 or 1e-3.",
            Kind::UnexpectedToken => {
                "Write a number, true, false, null, or text in straight double quotes."
            }
            _ => "Check the commas and brackets here and just before.",
        };
        let rest = self.text[self.text.floor_char_boundary(offset)..].lines().next().unwrap_or("");
        let excerpt: String = rest.chars().filter(|c| !c.is_control()).take(EXCERPT).collect();
        let place = if excerpt.is_empty() { String::new() } else { format!(" at `{excerpt}`") };
        let cause = format!("Broken JSON{place}: {}.", error.kind().to_string().to_lowercase());
        vec![self.place(Diagnostic::error(code::SYNTAX, cause, remedy), offset)]
    }

    /// Where the first string with a line break in it starts. The parser lets one pass, and so
    /// notices a missing quote only on some later line.
    fn runaway_text(&self) -> Option<usize> {
        let mut scanner = Scanner::new(self.text, &ScannerOptions::default());
        while let Some(token) = scanner.scan().ok()? {
            let span = scanner.token_start()..scanner.token_end();
            if matches!(token, Token::String(_)) && self.text[span.clone()].contains('\n') {
                return Some(span.start);
            }
        }
        None
    }

    /// One error for each conflict, or for the first marker left of a half-resolved one.
    fn conflicts(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        let mut inside = false;
        for (line, number) in self.text.lines().zip(1..) {
            let marker = line.trim_start().get(..7).unwrap_or("");
            if !["<<<<<<<", "|||||||", "=======", ">>>>>>>"].contains(&marker) {
                continue;
            }
            if !inside && found.len() < MAX_PROBLEMS {
                let cause = format!("There is an unresolved merge conflict here ({marker}).");
                let remedy = "Keep the side you want, then delete the <<<<<<<, ======= and \
                              >>>>>>> lines.";
                let error = Diagnostic::error(code::CONFLICT, cause, remedy);
                found.push(error.in_file(self.path).at(number, 1));
            }
            inside = marker != ">>>>>>>";
        }
        found
    }

    fn convert(&self, node: ast::Value, depth: usize, errors: &mut Vec<Diagnostic>) -> Value {
        let start = node.start();
        match node {
            ast::Value::NullKeyword(_) => Value::Null,
            ast::Value::BooleanLit(flag) => Value::Bool(flag.value),
            ast::Value::StringLit(text) => Value::String(text.value.into_owned()),
            ast::Value::NumberLit(number) => match number.value.parse::<Number>() {
                Ok(number) => Value::Number(number),
                Err(_) => {
                    let error = Diagnostic::error(
                        code::SYNTAX,
                        "The number is too large to hold.",
                        "Write a number within ±1e308.",
                    );
                    self.refuse(error, start, errors)
                }
            },
            _ if depth == MAX_DEPTH => self.refuse(too_deep(), start, errors),
            ast::Value::Array(array) => (array.elements.into_iter())
                .map(|item| self.convert(item, depth + 1, errors))
                .collect(),
            ast::Value::Object(object) => {
                let mut map = Map::with_capacity(object.properties.len());
                for property in object.properties {
                    let value = self.convert(property.value, depth + 1, errors);
                    match map.entry(property.name.into_string()) {
                        serde_json::map::Entry::Vacant(entry) => _ = entry.insert(value),
                        serde_json::map::Entry::Occupied(entry) => {
                            let cause =
                                format!("The key {:?} appears twice in one object.", entry.key());
                            let remedy = "Merge the two entries, or remove one.";
                            let error = Diagnostic::error(code::DUPLICATE_KEY, cause, remedy);
                            self.refuse(error, property.range.start, errors);
                        }
                    }
                }
                Value::Object(map)
            }
        }
    }

    fn refuse(&self, error: Diagnostic, offset: usize, errors: &mut Vec<Diagnostic>) -> Value {
        if errors.len() < MAX_PROBLEMS {
            errors.push(self.place(error, offset));
        }
        Value::Null
    }

    /// The comments in file order, each with its owner.
    fn comments(&self, root: &ast::Value, map: jsonc_parser::CommentMap) -> Vec<Comment> {
        // The parser files each comment twice: under the token before it and the one after.
        let mut comments: Vec<_> = map.values().flat_map(|run| run.iter()).collect();
        comments.sort_by_key(|comment| comment.start());
        comments.dedup_by_key(|comment| comment.start());
        let entities = root.as_object().and_then(|root| root.get_array("entities"));
        (comments.into_iter())
            .map(|comment| Comment {
                entity: entities.and_then(|list| self.owner(list, comment.start()..comment.end())),
                text: tidy(comment),
            })
            .filter(|comment| !comment.text.is_empty())
            .collect()
    }

    /// The entity that a comment is inside, or follows on the same line, or else comes before.
    fn owner(&self, entities: &ast::Array, comment: Range<usize>) -> Option<usize> {
        if comment.start < entities.start() {
            return None;
        }
        let list = &entities.elements;
        let next = list.partition_point(|entity| entity.end() <= comment.start);
        if list.get(next).is_some_and(|entity| entity.start() < comment.start) {
            return Some(next);
        }
        let trails = |&previous: &usize| {
            comment.end < entities.end()
                && !self.text[list[previous].end()..comment.start].contains('\n')
        };
        (next.checked_sub(1).filter(trails)).or((next < list.len()).then_some(next))
    }
}

fn too_deep() -> Diagnostic {
    let cause = format!("Objects and lists are nested more than {MAX_DEPTH} deep.");
    Diagnostic::error(code::LIMIT, cause, "Flatten the data.")
}

/// A comment's words without its indentation and the stars down the side of a block.
fn tidy(comment: &ast::Comment) -> String {
    let margin: &[char] = match comment {
        ast::Comment::Line(_) => &[],
        ast::Comment::Block(_) => &['*'],
    };
    let lines = comment.text().lines();
    let lines: Vec<_> = (lines.map(|line| line.trim().trim_start_matches(margin).trim())).collect();
    lines.join("\n").trim().to_owned()
}

/// Where `path` leads, or as near as it gets: a missing key is reported at its object.
fn offset_of(root: &ast::Value, path: &[PathStep]) -> usize {
    let (mut node, mut offset) = (root, root.start());
    for step in path {
        let next = match (step, node) {
            (PathStep::Key(key), ast::Value::Object(object)) => {
                object.get(key).map(|entry| (&entry.value, entry.start()))
            }
            (PathStep::Index(index), ast::Value::Array(array)) => {
                array.elements.get(*index).map(|item| (item, item.start()))
            }
            _ => None,
        };
        let Some(next) = next else { break };
        (node, offset) = next;
    }
    offset
}

/// Where a component is written; for one that comes from a prefab, where the instance is.
fn subject_offset(by_id: &HashMap<&str, &ast::Object>, subject: &Subject) -> Option<usize> {
    let id = subject.entity.as_str();
    let Some(entity) = by_id.get(id) else {
        let instance = id.rmatch_indices('/').find_map(|(end, _)| by_id.get(&id[..end]));
        return instance.map(|instance| instance.start());
    };
    let component = entity.get_object("components").and_then(|all| all.get(&subject.component));
    Some(component.map_or(entity.start(), |component| component.start()))
}

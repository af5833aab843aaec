//! Expressions, such as `player.Health.current < 2 && !Quest.won`. Both sides of every operator are
//! worked out, so one run finds every name that is wrong.

use trefoil_core::{EntityId, Role};

use super::{Fault, Outcome, Scope, Val};
use crate::stack;

const MAX_NESTING: u32 = 32;

/// Each with how tightly it binds. One that starts with another comes before it.
const OPERATORS: [(&str, u8); 13] = [
    ("||", 0),
    ("&&", 1),
    ("==", 2),
    ("!=", 2),
    ("<=", 3),
    (">=", 3),
    ("<", 3),
    (">", 3),
    ("+", 4),
    ("-", 4),
    ("*", 5),
    ("/", 5),
    ("%", 5),
];

pub(crate) const FUNCTIONS: [&str; 7] = ["count", "isOpen", "min", "max", "floor", "ceil", "abs"];

impl<'a> Scope<'a> {
    /// The value of a whole expression.
    pub fn eval(&self, source: &'a str) -> Outcome<'a> {
        match self.eval_start(source)? {
            (value, "") => Ok(value),
            (_, rest) => Err(Fault::Syntax("an operator or the end", rest)),
        }
    }

    /// The value of the expression that `source` starts with, and what follows that.
    pub(super) fn eval_start(&self, source: &'a str) -> Outcome<'a, (Val<'a>, &'a str)> {
        let mut reader = Reader { scope: self, rest: source, nesting: 0 };
        Ok((reader.whole()?, reader.rest.trim_start()))
    }

    /// What a name that starts a path stands for, unless it is an entity's.
    pub(super) fn named(&self, name: &str) -> Option<Outcome<'a>> {
        if let Some((_, source)) = self.with.iter().find(|(local, _)| local == name) {
            return Some(Self { with: &[], ..self.clone() }.eval(source));
        }
        Some(Ok(match (name, &self.item, self.page) {
            ("true" | "false", ..) => Val::Flag(name == "true"),
            ("item", Some((Val::Page(_), _)), None) => return Some(Err(Fault::Page)),
            ("item", Some((item, _)), _) => item.clone(),
            ("index", Some((_, index)), _) => Val::Number(*index as f64),
            ("page" | "settings", _, None) => return Some(Err(Fault::Page)),
            ("page", _, Some(page)) => Val::Page(page),
            ("settings", _, Some(page)) => Val::Page(&page["settings"]),
            _ => match self.schema(name, Role::Resource) {
                Some(resource) => Val::Row(EntityId::RESOURCES, resource),
                None => Val::Holders(self.schema(name, Role::Component)?),
            },
        }))
    }
}

struct Reader<'s, 'a> {
    scope: &'s Scope<'a>,
    rest: &'a str,
    nesting: u32,
}

impl<'a> Reader<'_, 'a> {
    fn whole(&mut self) -> Outcome<'a> {
        let condition = self.joined(0)?;
        if !self.take("?") {
            return Ok(condition);
        }
        let then = self.nested(Self::whole)?;
        self.expect(":")?;
        let otherwise = self.nested(Self::whole)?;
        Ok(if self.scope.is(&condition) { then } else { otherwise })
    }

    /// Terms and the operators between them that bind at least as tightly as `least`.
    fn joined(&mut self, least: u8) -> Outcome<'a> {
        let mut left = self.term()?;
        while let Some((sign, tightness)) =
            OPERATORS.into_iter().find(|&(sign, tightness)| tightness >= least && self.take(sign))
        {
            let right = self.joined(tightness + 1)?;
            left = self.combine(sign, left, right)?;
        }
        Ok(left)
    }

    fn combine(&self, sign: &str, left: Val<'a>, right: Val<'a>) -> Outcome<'a> {
        let (a, b) = (left.number(), right.number());
        Ok(match sign {
            "||" if self.scope.is(&left) => left,
            "&&" if !self.scope.is(&left) => left,
            "||" | "&&" => right,
            "==" | "!=" => Val::Flag(are_equal(&left, &right)? == (sign == "==")),
            "<=" => Val::Flag(a <= b),
            ">=" => Val::Flag(a >= b),
            "<" => Val::Flag(a < b),
            ">" => Val::Flag(a > b),
            "+" => Val::Number(a + b),
            "-" => Val::Number(a - b),
            "*" => Val::Number(a * b),
            "/" => Val::Number(a / b),
            _ => Val::Number(a % b),
        })
    }

    fn term(&mut self) -> Outcome<'a> {
        if self.take("!") {
            return self.nested(Self::term).map(|it| Val::Flag(!self.scope.is(&it)));
        } else if self.take("-") {
            return self.nested(Self::term).map(|it| Val::Number(-it.number()));
        } else if self.rest.starts_with(|it: char| it.is_ascii_digit()) {
            return self.number();
        }
        let mut value = self.start()?;
        while self.take(".") {
            value = self.scope.member(value, self.word()?)?;
        }
        Ok(value)
    }

    /// Fields have 32 bits, so a fraction is rounded as they are, and `0.1` equals a field of 0.1.
    fn number(&mut self) -> Outcome<'a> {
        let digits = self.span(|it| it.is_ascii_digit() || it == '.');
        let number: f64 = digits.parse().map_err(|_| Fault::Syntax("a number", digits))?;
        Ok(Val::Number(if digits.contains('.') { f64::from(number as f32) } else { number }))
    }

    /// What a path starts with.
    fn start(&mut self) -> Outcome<'a> {
        let scope = self.scope;
        if self.take("(") {
            let inner = self.nested(Self::whole)?;
            return self.expect(")").map(|()| inner);
        } else if self.take("'") {
            let text = self.span(|it| it != '\'');
            self.expect("'")?;
            let is_entity = self.rest.starts_with('.');
            return Ok(if is_entity { scope.entity(text) } else { Val::Text(text.into()) });
        } else if self.take("@") {
            let name = self.word()?;
            let schema = scope.schema(name, Role::Component).ok_or(Fault::Name(name))?;
            return Ok(match scope.items(&Val::Holders(schema), 1).as_deref() {
                Some(&[Val::Entity(id)]) => Val::Row(id, schema),
                _ => Val::Nothing,
            });
        }
        let name = self.word()?;
        if self.take("(") {
            return self.call(name);
        }
        scope.named(name).unwrap_or_else(|| {
            // A misspelt resource must not pass for an entity, so a component has to follow.
            let next = self.rest.strip_prefix('.').unwrap_or_default();
            let is_entity =
                next.starts_with(|it: char| it.is_ascii_uppercase()) || next.starts_with("name");
            if is_entity && name != "item" {
                Ok(scope.entity(name))
            } else {
                Err(Fault::Name(name))
            }
        })
    }

    fn call(&mut self, name: &'a str) -> Outcome<'a> {
        let (scope, first) = (self.scope, self.nested(Self::whole)?);
        let number = first.number();
        let value = match name {
            "count" => Val::Number(scope.count(&first).unwrap_or_default() as f64),
            "isOpen" => {
                let screen = first.text().unwrap_or_default();
                Val::Flag(scope.world.is_some_and(|world| stack::is_open(world, screen)))
            }
            "min" | "max" => {
                self.expect(",")?;
                let other = self.nested(Self::whole)?.number();
                Val::Number(if name == "min" { number.min(other) } else { number.max(other) })
            }
            "floor" => Val::Number(number.floor()),
            "ceil" => Val::Number(number.ceil()),
            "abs" => Val::Number(number.abs()),
            _ => return Err(Fault::Function(name)),
        };
        self.expect(")").map(|()| value)
    }

    fn nested(&mut self, read: fn(&mut Self) -> Outcome<'a>) -> Outcome<'a> {
        if self.nesting == MAX_NESTING {
            return Err(Fault::Syntax("less nesting", self.rest));
        }
        self.nesting += 1;
        let value = read(self);
        self.nesting -= 1;
        value
    }

    fn word(&mut self) -> Outcome<'a, &'a str> {
        match self.span(|it| it.is_ascii_alphanumeric() || it == '_' || !it.is_ascii()) {
            "" => Err(Fault::Syntax("a name, a number or 'text'", self.rest)),
            word => Ok(word),
        }
    }

    fn span(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|it| !belongs(it)).unwrap_or(self.rest.len());
        let (span, rest) = self.rest.split_at(end);
        self.rest = rest;
        span
    }

    fn take(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_ascii_start();
        self.rest.strip_prefix(sign).inspect(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: &'static str) -> Outcome<'a, ()> {
        if self.take(sign) { Ok(()) } else { Err(Fault::Syntax(sign, self.rest)) }
    }
}

fn are_equal<'a>(left: &Val<'a>, right: &Val<'a>) -> Outcome<'a, bool> {
    Ok(match (left, right) {
        (Val::Choice(options, _), Val::Text(name)) | (Val::Text(name), Val::Choice(options, _))
            if !options.iter().any(|option| option == name) && !name.is_empty() =>
        {
            return Err(Fault::Choice(options, name.to_string()));
        }
        (Val::Entity(left), Val::Entity(right)) => left == right,
        (Val::Nothing, Val::Text(text)) | (Val::Text(text), Val::Nothing) => text.is_empty(),
        (
            Val::Nothing | Val::Number(_) | Val::Flag(_),
            Val::Nothing | Val::Number(_) | Val::Flag(_),
        ) => left.number() == right.number(),
        _ => left.text().is_some() && left.text() == right.text(),
    })
}

//! Text with placeholders, such as `Time {Run.seconds:time}`. What a placeholder gives is never read
//! again, so text from a player stays text.

use serde_json::Value;

use super::{Fault, Outcome, Scope, Val};
use crate::element::Element;

/// Longer text is cut.
const MAX_TEXT_BYTES: usize = 16 << 10;
const MAX_DECIMALS: usize = 6;
const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';

/// Whether it is in one of Unicode's blocks for such scripts, or is the right-to-left mark.
fn is_right_to_left(letter: char) -> bool {
    matches!(u32::from(letter), 0x590..=0x8ff | 0x200f | 0xfb1d..=0xfdff | 0xfe70..=0xfefc)
        || matches!(u32::from(letter), 0x1_0800..=0x1_0fff | 0x1_e800..=0x1_efff)
}

/// Whether it starts or ends an embedding, an override or an isolate.
fn sets_direction(letter: char) -> bool {
    matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The start that all the keys have which a text such as `verdict.{Run.mishap}` can come to.
pub(crate) fn key_prefix(text: &str) -> Option<&str> {
    let (prefix, _) = text.split_once('{')?;
    let is_key = prefix.starts_with(|it: char| it.is_ascii_lowercase()) && prefix.ends_with('.');
    (is_key && !text.contains(' ')).then_some(prefix)
}

impl<'a> Scope<'a> {
    /// An element's text, translated and filled in. If it `isolates`, the direction of one
    /// placeholder's text cannot disturb the words around it.
    pub fn say(&self, element: &'a Element, isolates: bool) -> Outcome<'a, String> {
        let scope = Self { with: &element.with, ..self.clone() };
        let count = || scope.named("count").and_then(Result::ok).unwrap_or_default().number();
        if key_prefix(&element.text).is_some() {
            let key = scope.fill(&element.text)?;
            let found = self.speech.find(&key, &count);
            return found.map_or(Ok(key), |found| scope.expand(found, isolates));
        }
        scope.expand(self.speech.find(&element.text, &count).unwrap_or(&element.text), isolates)
    }

    pub fn fill(&self, template: &'a str) -> Outcome<'a, String> {
        self.expand(template, false)
    }

    fn expand(&self, template: &'a str, isolates: bool) -> Outcome<'a, String> {
        let (mut text, mut rest) = (String::new(), template);
        while let Some(at) = rest.find(['{', '}']).filter(|_| text.len() <= MAX_TEXT_BYTES) {
            let (brace, after) = rest[at..].split_at(1);
            text += &rest[..at];
            if let Some(after) = after.strip_prefix(brace) {
                text += brace;
                rest = after;
            } else if brace == "}" {
                return Err(Fault::Syntax("}} for a brace", &rest[at..]));
            } else {
                let (value, after) = self.eval_start(after)?;
                let closed = after.split_once('}').filter(|_| after.starts_with([':', '}']));
                let (format, after) = closed.ok_or(Fault::Syntax("}", after))?;
                let written = self.write(&value, format.trim_start_matches(':'))?;
                if isolates && value.text().is_some() && self.may_disturb(&written) {
                    text.push(FIRST_STRONG_ISOLATE);
                    text.extend(written.chars().filter(|&it| !sets_direction(it)));
                    text.push(POP_ISOLATE);
                } else {
                    text += &written;
                }
                rest = after;
            }
        }
        text += rest;
        text.truncate(text.floor_char_boundary(MAX_TEXT_BYTES));
        Ok(text)
    }

    /// A field of an event that a button sends. One placeholder and nothing else keeps its type.
    pub fn fill_value(&self, value: &'a Value) -> Outcome<'a, Value> {
        let Some(template) = value.as_str() else { return Ok(value.clone()) };
        match template.strip_prefix('{').map(|inner| self.eval_start(inner)) {
            Some(Ok((value, "}"))) => Ok(value.to_json()),
            _ => self.fill(template).map(Value::from),
        }
    }

    /// Text can only disturb a sentence if one of the two runs from right to left.
    fn may_disturb(&self, text: &str) -> bool {
        let is_odd = |it| is_right_to_left(it) || sets_direction(it);
        text.chars().any(|it| self.speech.is_right_to_left() || is_odd(it))
    }

    fn write(&self, value: &Val<'a>, format: &'a str) -> Outcome<'a, String> {
        Ok(match (value, format) {
            (Val::Nothing, _) => String::new(),
            (Val::Flag(flag), "") => flag.to_string(),
            (Val::Number(_), "") => {
                let hundredths = (value.number() * 100.0).round();
                let decimals =
                    [100.0, 10.0].into_iter().filter(|it| hundredths % it != 0.0).count();
                self.digits(value.number(), 1, decimals, false)
            }
            (Val::Number(_), _) => self.formatted(value.number(), format)?,
            (Val::Text(_) | Val::Choice(..), "" | "key") => {
                let text = value.text().unwrap_or_default();
                if format.is_empty() { text } else { self.speech.say(text) }.to_owned()
            }
            _ => return Err(Fault::Format(format)),
        })
    }

    /// The formats are `0`, `000`, `0.00`, `#,0`, `0%`, `time`, `time.0` and their like.
    fn formatted(&self, number: f64, format: &'a str) -> Outcome<'a, String> {
        let pattern = format.strip_suffix('%').unwrap_or(format);
        let (whole, fraction) = pattern.split_once('.').unwrap_or((pattern, ""));
        let zeros = whole.strip_prefix("#,").unwrap_or(whole);
        let are_zeros = |it: &str| it.len() <= 2 * MAX_DECIMALS && it.bytes().all(|it| it == b'0');
        let decimals = fraction.len().min(MAX_DECIMALS);
        if whole == "time" && are_zeros(fraction) {
            // A clock never shows a time that has not come yet.
            let steps = f64::from(10u32.pow(decimals as u32));
            let seconds = (number.max(0.0) * steps + 1e-3).floor() / steps;
            let (minutes, last) = ((seconds / 60.0) as u64, seconds % 60.0);
            let last = self.digits(last, 2, decimals, false);
            return Ok(match minutes / 60 {
                0 => format!("{minutes}:{last}"),
                hours => format!("{hours}:{:02}:{last}", minutes % 60),
            });
        } else if zeros.is_empty() || !are_zeros(zeros) || !are_zeros(fraction) {
            return Err(Fault::Format(format));
        }
        let (factor, sign) = if pattern == format { (1.0, "") } else { (100.0, "%") };
        Ok(self.digits(number * factor, zeros.len(), decimals, zeros != whole) + sign)
    }

    fn digits(&self, number: f64, least: usize, decimals: usize, is_grouped: bool) -> String {
        let scaled = (number.abs() * f64::from(10u32.pow(decimals as u32))).round() as u64;
        let digits = format!("{scaled:0width$}", width = least + decimals);
        let mut text = String::from(if number < 0.0 && scaled > 0 { "-" } else { "" });
        let whole = digits.len() - decimals;
        for (index, digit) in digits.chars().enumerate() {
            if index == whole {
                text += self.speech.say("number.point");
            } else if is_grouped && (1..whole).contains(&index) && (whole - index).is_multiple_of(3)
            {
                text += self.speech.say("number.thousands");
            }
            text.push(digit);
        }
        text
    }
}

//! Text to a [`Formula`], by recursive descent. Each rule of the grammar is a method of the parser.
//!
//! ```text
//! sum     = product, { ("+" | "-"), product }
//! product = signed, { ("*" | "/" | "%"), signed }
//! signed  = ("+" | "-"), signed | power
//! power   = atom, [ "^", signed ]
//! atom    = number | name | name, "(", sum, { ",", sum }, ")" | "(", sum, ")"
//! ```
//!
//! So `-t^2` is −(t²), and `2^3^2` is 2^(3²).

use std::f64::consts::{E, PI};
use std::ops::Range;

use super::number::{Binary, Unary};
use super::tree::{Formula, Step};
use crate::diagnostic::{either, suggest};
use crate::text::counted;

/// The most bytes in a formula, which limits the work of one evaluation.
const LONGEST: usize = 4096;
/// The most levels of nesting, which limits the stack that parsing and evaluating need.
const DEEPEST: usize = 64;

/// A name that the author has given to a number.
#[derive(Clone, Debug)]
pub(crate) struct Param {
    /// In lower case.
    pub name: String,
    pub value: f64,
}

/// Whether a formula could refer to a param by this name, which must not be a constant's or a function's.
pub(crate) fn is_free_name(name: &str) -> bool {
    let is_taken = look_up(name, &CONSTANTS).is_some() || look_up(name, &FUNCTIONS).is_some();
    name.starts_with(char::is_alphabetic) && name.chars().all(is_in_names) && !is_taken
}

/// Whether a formula's text has this name, which is in lower case.
pub(crate) fn mentions(text: &str, name: &str) -> bool {
    text.split(|c| !is_in_names(c)).any(|word| word.to_lowercase() == name)
}

fn is_in_names(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Reads a formula of the named `variables`, in which `params` are constants. Letter case does not matter.
pub(crate) fn parse(text: &str, variables: &[&str], params: &[Param]) -> Result<Formula, Mistake> {
    if text.len() > LONGEST {
        let message = "this formula is over the limit of 4 KiB";
        return Err(Mistake::new(0..text.len(), message, "a long path fits in a track file"));
    }
    let mut parser = Parser { text, variables, params, at: 0, depth: 0 };
    let formula = parser.sum()?;
    if parser.peek().is_some() {
        return Err(parser.unexpected(Expected::Operator));
    }
    Ok(formula)
}

/// What is wrong with a formula.
#[derive(Debug)]
pub(crate) struct Mistake {
    /// Where it is, in bytes of the formula's text.
    pub span: Range<usize>,
    pub message: String,
    /// How to put it right.
    pub hint: String,
}

impl Mistake {
    fn new(span: Range<usize>, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { span, message: message.into(), hint: hint.into() }
    }
}

const CONSTANTS: [(&str, f64); 2] = [("pi", PI), ("e", E)];

const FUNCTIONS: [(&str, Function); 16] = [
    ("sin", Function::Unary(Unary::Sin)),
    ("cos", Function::Unary(Unary::Cos)),
    ("tan", Function::Unary(Unary::Tan)),
    ("asin", Function::Unary(Unary::Asin)),
    ("acos", Function::Unary(Unary::Acos)),
    ("atan", Function::Unary(Unary::Atan)),
    ("atan2", Function::Chain(&[Binary::Atan2])),
    ("sqrt", Function::Unary(Unary::Sqrt)),
    ("abs", Function::Unary(Unary::Abs)),
    ("exp", Function::Unary(Unary::Exp)),
    ("ln", Function::Unary(Unary::Ln)),
    ("floor", Function::Unary(Unary::Floor)),
    ("sign", Function::Unary(Unary::Sign)),
    ("min", Function::Chain(&[Binary::Min])),
    ("max", Function::Chain(&[Binary::Max])),
    ("clamp", Function::Chain(&[Binary::Max, Binary::Min])),
];

#[derive(Clone, Copy)]
enum Function {
    Unary(Unary),
    /// The operators that combine the first argument with each further one in turn.
    Chain(&'static [Binary]),
}

impl Function {
    fn argument_count(self) -> usize {
        match self {
            Self::Unary(_) => 1,
            Self::Chain(operators) => 1 + operators.len(),
        }
    }

    /// The function of `first` and `rest`, which together must number `argument_count`.
    fn applied_to(self, first: Formula, rest: Vec<Formula>) -> Formula {
        match self {
            Self::Unary(function) => Formula::Unary(function, Box::new(first)),
            Self::Chain(operators) => {
                let steps = operators.iter().zip(rest).map(|(&operator, operand)| Step { operator, operand });
                Formula::Chain(Box::new(first), steps.collect())
            }
        }
    }
}

/// What the grammar allows next, at a place where something else was found.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Operand,
    Operator,
    ClosingBracket,
}

impl Expected {
    fn in_words(self) -> &'static str {
        match self {
            Self::Operand => "a number, a name or `(`",
            Self::Operator => "an operator",
            Self::ClosingBracket => "`)`",
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    variables: &'a [&'a str],
    params: &'a [Param],
    /// The offset of the next byte to read.
    at: usize,
    /// How many levels of nesting are open.
    depth: usize,
}

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Result<Formula, Mistake> {
        self.chain(&[('+', Binary::Add), ('-', Binary::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Formula, Mistake> {
        self.chain(&[('*', Binary::Multiply), ('/', Binary::Divide), ('%', Binary::Modulo)], Self::signed)
    }

    /// One or more of what `operand` reads, with any of `operators` between them.
    fn chain(
        &mut self,
        operators: &[(char, Binary)],
        operand: fn(&mut Self) -> Result<Formula, Mistake>,
    ) -> Result<Formula, Mistake> {
        let first = operand(self)?;
        let mut steps = Vec::new();
        while let Some(operator) = self.eat_operator(operators) {
            steps.push(Step { operator, operand: operand(self)? });
        }
        if steps.is_empty() {
            return Ok(first);
        }
        Ok(Formula::Chain(Box::new(first), steps))
    }

    /// Every kind of nesting passes through here, so this is where depth is counted.
    fn signed(&mut self) -> Result<Formula, Mistake> {
        if self.depth > DEEPEST {
            let message = format!("this formula is nested past the limit of {DEEPEST} levels");
            return Err(Mistake::new(self.at..self.at + 1, message, "use fewer brackets"));
        }
        self.depth += 1;
        let formula = if self.eat('-') {
            Formula::Unary(Unary::Negate, Box::new(self.signed()?))
        } else if self.eat('+') {
            self.signed()?
        } else {
            self.power()?
        };
        self.depth -= 1;
        Ok(formula)
    }

    fn power(&mut self) -> Result<Formula, Mistake> {
        let base = self.atom()?;
        if !self.eat('^') {
            return Ok(base);
        }
        let exponent = self.signed()?;
        Ok(Formula::Chain(Box::new(base), vec![Step { operator: Binary::Power, operand: exponent }]))
    }

    fn atom(&mut self) -> Result<Formula, Mistake> {
        if self.eat('(') {
            let inner = self.sum()?;
            self.close_bracket()?;
            return Ok(inner);
        }
        match self.peek() {
            Some('0'..='9' | '.') => self.number(),
            Some(first) if first.is_alphabetic() => self.name(),
            _ => Err(self.unexpected(Expected::Operand)),
        }
    }

    fn number(&mut self) -> Result<Formula, Mistake> {
        let start = self.at;
        self.take_while(|c| c.is_ascii_digit() || c == '.');
        let has_exponent = matches!(
            self.text.as_bytes()[self.at..],
            [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..]
        );
        if has_exponent {
            // Step over the `e`, and the sign or digit after it.
            self.at += 2;
            self.take_while(|c| c.is_ascii_digit());
        }
        let digits = &self.text[start..self.at];
        let Ok(value) = digits.parse() else {
            let message = format!("`{digits}` is not a number");
            return Err(Mistake::new(start..self.at, message, "write it like 1.5 or 2e3"));
        };
        Ok(Formula::Constant(value))
    }

    /// A variable, a param, a constant or a call. A variable hides a constant or a function of the same name.
    #[inline(never)]
    fn name(&mut self) -> Result<Formula, Mistake> {
        let start = self.at;
        let name = self.take_while(is_in_names);
        let span = start..self.at;
        let variable = self.variables.iter().position(|known| known.eq_ignore_ascii_case(name));
        let param = self.params.iter().find(|param| param.name == name.to_lowercase());
        match (variable, param) {
            (Some(_), Some(_)) => {
                let message = format!("`{name}` is both a param and one of this formula's own variables");
                return Err(Mistake::new(span, message, "rename the param"));
            }
            (Some(index), None) => return Ok(Formula::Variable(index)),
            (None, Some(param)) => return Ok(Formula::Constant(param.value)),
            (None, None) => {}
        }
        if let Some(value) = look_up(name, &CONSTANTS) {
            return Ok(Formula::Constant(value));
        }
        if let Some(function) = look_up(name, &FUNCTIONS) {
            return self.call(function, span);
        }
        if self.peek() == Some('(') {
            return Err(Mistake::new(
                span,
                format!("unknown function `{name}`"),
                unknown_function_hint(name),
            ));
        }
        Err(Mistake::new(span, format!("unknown name `{name}`"), self.unknown_name_hint()))
    }

    /// Reads the arguments of `function`, whose name was at `name_span`.
    fn call(&mut self, function: Function, name_span: Range<usize>) -> Result<Formula, Mistake> {
        let name = &self.text[name_span.clone()];
        if !self.eat('(') {
            let message = format!("`{name}` is a function");
            return Err(Mistake::new(name_span, message, format!("write `{name}(…)`")));
        }
        let first = self.sum()?;
        let mut rest = Vec::new();
        while self.eat(',') {
            rest.push(self.sum()?);
        }
        self.close_bracket()?;

        let given = 1 + rest.len();
        let wanted = function.argument_count();
        if given != wanted {
            let message = format!("`{name}` takes {}, not {given}", counted(wanted, "argument", "arguments"));
            let hint = "commas separate arguments; the decimal mark is a point";
            return Err(Mistake::new(name_span.start..self.at, message, hint));
        }
        Ok(function.applied_to(first, rest))
    }

    fn close_bracket(&mut self) -> Result<(), Mistake> {
        if self.eat(')') { Ok(()) } else { Err(self.unexpected(Expected::ClosingBracket)) }
    }

    /// The hint for the unknown name that has just been read.
    fn unknown_name_hint(&mut self) -> String {
        let next = self.peek();
        if next == Some('.') {
            // The name is a library's, as in `Math.sin(t)`.
            "write the function alone, as in `sin(t)`".into()
        } else if next == Some('=') {
            "write only what follows the `=`".into()
        } else if self.variables.is_empty() && self.params.is_empty() {
            "write a number, or a constant formula like \"2*pi\"; [params] gives numbers names".into()
        } else {
            let mut known = self.variables.to_vec();
            known.extend(self.params.iter().map(|param| param.name.as_str()));
            known.extend(CONSTANTS.map(|(name, _)| name));
            format!("this formula can use {}", either(&known))
        }
    }

    /// The mistake of finding the next character, or the end, in place of what was `expected`.
    fn unexpected(&mut self, expected: Expected) -> Mistake {
        let Some(found) = self.peek() else {
            let hint = format!("add {}", expected.in_words());
            return Mistake::new(self.at..self.at, "this formula ends too soon", hint);
        };
        let hint = if found == ',' {
            "write a decimal point, not a decimal comma".into()
        } else if found == '*' && self.text[..self.at].ends_with('*') {
            "write a power as `t^2`".into()
        } else if found == ')' && expected == Expected::Operator {
            "it closes no `(`: remove it, or add one".into()
        } else if found.is_alphabetic() || matches!(found, '(' | '°') {
            "leave out any unit, and write `*` to multiply".into()
        } else {
            format!("write {} here", expected.in_words())
        };
        Mistake::new(self.at..self.at + found.len_utf8(), format!("unexpected `{found}`"), hint)
    }

    /// Steps over any white space, and gives the character after it.
    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.text[self.at..].chars().next()
    }

    /// Steps over `symbol` if it is next, and says whether it was.
    fn eat(&mut self, symbol: char) -> bool {
        let Some(next) = self.peek() else { return false };
        // Word processors and typeset pages turn a hyphen into a true minus sign.
        let is_match = next == symbol || (symbol == '-' && next == '−');
        if is_match {
            self.at += next.len_utf8();
        }
        is_match
    }

    fn eat_operator(&mut self, operators: &[(char, Binary)]) -> Option<Binary> {
        for &(symbol, operator) in operators {
            if self.eat(symbol) {
                return Some(operator);
            }
        }
        None
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let length = rest.find(|c| !is_wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }
}

fn look_up<T: Copy>(name: &str, table: &[(&str, T)]) -> Option<T> {
    let (_, meaning) = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(*meaning)
}

/// Translates the functions of other languages, and otherwise suspects a misspelling.
fn unknown_function_hint(name: &str) -> String {
    match name.to_lowercase().as_str() {
        "pow" => "write a power as `t^2`".into(),
        "log" => "the natural logarithm is `ln`".into(),
        "mod" | "fmod" => "write a remainder as `t % 2`".into(),
        _ => suggest(name, &FUNCTIONS.map(|(known, _)| known)),
    }
}

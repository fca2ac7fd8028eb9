//! Expanding a template: `@holes` become code and `$names` become fresh names.
//!
//! A line that ends in `{` opens a scope and one that starts with `}` closes it. An annotated name, such as `$i:int`,
//! is offered to the holes from the next line on.

use std::collections::BTreeMap;

use crate::Feature;
use crate::edge::{edge, numeral};
use crate::generator::{ChosenRule, Generator};
use crate::grammar::leading_word;
use crate::header::Header;
use crate::layout::{needs_parentheses, split_at_closer};
use crate::scope::BindingKind;
use crate::types::Type;

/// What the operands of an identity may be when it is part of a larger sum.
const OPERAND_TYPES: [Type; 7] = [Type::Small, Type::Small, Type::Int, Type::Int, Type::Finite, Type::Num, Type::Bool];

/// Operators that a careless pattern may take for each other.
const SIBLINGS: [&[&str]; 6] =
    [&["+", "-"], &["*", "/", "%"], &["&", "|", "^"], &["<<", ">>", ">>>"], &["<", "<=", ">", ">="], &["===", "!=="]];

/// One use of a template.
#[derive(Default)]
struct Instance<'a> {
    depth: usize,
    names: BTreeMap<&'a str, String>,
    /// The code and cost of each hole that is filled once and then repeated.
    operands: BTreeMap<&'a str, (String, u32)>,
    operand_type: Option<Type>,
    /// What `@(same SYMBOL)` has written.
    same: BTreeMap<String, String>,
    /// The rule that each `@(kin SYMBOL)` expands anew.
    kin: BTreeMap<String, Option<ChosenRule>>,
    /// By the name of the counter.
    headers: BTreeMap<String, Header>,
    /// The names that the present line declares.
    annotated: Vec<(String, &'a str, BindingKind)>,
}

impl Generator {
    /// Fills the holes of `template` with expressions at most `depth` operators deep.
    pub fn expand(&mut self, template: &str, depth: usize) -> String {
        let mut instance = Instance { depth, ..Instance::default() };
        let mut open_scopes = Vec::new();
        let mut lines = Vec::new();
        for line in template.lines() {
            if line.trim_start().starts_with('}') {
                let (context, bindings) = open_scopes.pop().expect("a template's braces match");
                self.context = context;
                self.scope.truncate(bindings);
            }
            lines.push(self.expand_line(line, &mut instance));
            if line.ends_with('{') {
                open_scopes.push((self.context.clone(), self.scope.len()));
                if self.context.nesting == 0 {
                    self.context.locals_from = self.scope.len();
                }
                self.context.nesting += 1;
            }
            for (name, annotation, kind) in instance.annotated.drain(..) {
                self.annotate(&name, annotation, kind);
            }
        }
        lines.join("\n")
    }

    fn annotate(&mut self, name: &str, annotation: &str, kind: BindingKind) {
        match annotation {
            "label" => self.context.jumps.push(format!("break {name};")),
            "loop" => self.context.jumps.extend([format!("break {name};"), format!("continue {name};")]),
            _ => self.declare(name, Type::named(annotation).expect("an annotation is a type"), kind),
        }
    }

    fn expand_line<'a>(&mut self, line: &'a str, instance: &mut Instance<'a>) -> String {
        let new_line = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
        let (mut written, mut rest) = (String::new(), line);
        while let Some(start) = rest.find(['@', '$']) {
            written += &self.with_stray_operators(&rest[..start]);
            let is_name = rest[start..].starts_with('$');
            rest = &rest[start + 1..];
            if is_name {
                written += &self.name(&mut rest, instance);
            } else if let Some((words, after)) = rest.strip_prefix('[').and_then(|list| list.split_once(']')) {
                written += &self.word(words);
                rest = after;
            } else if let Some((inside, after)) = rest.strip_prefix('(').map(split_at_closer) {
                let (verb, argument) = inside.split_once(' ').expect("a directive has an argument");
                let code = self.directive(verb, argument, instance);
                let is_expression = !["bare", "start", "endless", "test", "step"].contains(&verb);
                let wrap = is_expression && needs_parentheses(&written, &code, after);
                written += &if wrap { format!("({code})") } else { code };
                rest = after;
            } else {
                let code = self.hole(&mut rest, instance);
                let wrap = needs_parentheses(&written, &code, rest);
                written += &if wrap { format!("({code})") } else { code.replace('\n', &new_line) };
            }
        }
        written + &self.with_stray_operators(rest)
    }

    /// Only drills get near misses of this kind, since they promise no types.
    fn with_stray_operators(&mut self, text: &str) -> String {
        if !self.context.strays || self.context.topic.is_none() {
            return text.into();
        }
        let stray = |word| match SIBLINGS.iter().find(|family| family.contains(&word)) {
            Some(family) if self.dice.percent(12) => *self.dice.pick(family),
            _ => word,
        };
        Vec::from_iter(text.split(' ').map(stray)).join(" ")
    }

    /// One of a list of words.
    fn word(&mut self, words: &str) -> String {
        let word = *self.pick(&Vec::from_iter(words.split(' ')), |word| word);
        let strays = self.context.strays && word.parse::<f64>().is_ok() && self.tries(Feature::EdgeValues, 25);
        if strays { self.symbol("stray", 0) } else { word.to_owned() }
    }

    /// What `@(verb argument)` stands for.
    fn directive<'a>(&mut self, verb: &str, argument: &'a str, instance: &mut Instance<'a>) -> String {
        if verb == "one" {
            let word = *self.dice.pick(&Vec::from_iter(argument.split(' ')));
            return self.expand_line(word, instance).replace('·', " ");
        }
        let argument = self.expand_line(argument, instance);
        match verb {
            "range" => self.ranged(&argument),
            "about" => self.about_newest(&argument),
            "start" | "endless" => {
                let header = self.header(&argument, verb == "start");
                instance.headers.entry(argument).insert_entry(header).get().start.clone()
            }
            "same" | "bare" => {
                instance.same.entry(argument).or_insert_with_key(|symbol| self.symbol(symbol, 0)).clone()
            }
            "kin" => {
                let rule = instance.kin.entry(argument).or_insert_with_key(|symbol| self.choose(symbol));
                self.apply(rule.expect("the symbol has a rule that always fits"), 0)
            }
            "test" => instance.headers[&argument].test.clone(),
            "step" => instance.headers[&argument].step.clone(),
            _ => panic!("`{verb}` is no directive"),
        }
    }

    /// Consumes what follows a `$`.
    fn name<'a>(&mut self, rest: &mut &'a str, instance: &mut Instance<'a>) -> String {
        let stem = take_word(rest);
        if stem.is_empty() {
            return "$".to_owned();
        }
        let name = instance.names.entry(stem).or_insert_with(|| self.fresh_name(stem)).clone();
        if rest.strip_prefix(':').is_some_and(|annotation| !leading_word(annotation).is_empty()) {
            take(rest, ':');
            let annotation = take_word(rest);
            let kind = if take(rest, '!') { BindingKind::Variable } else { BindingKind::Constant };
            instance.annotated.push((name.clone(), annotation, kind));
        }
        name
    }

    /// Consumes what follows an `@`.
    fn hole<'a>(&mut self, rest: &mut &'a str, instance: &mut Instance<'a>) -> String {
        let (is_helper, is_place) = (take(rest, '@'), take(rest, '='));
        let (word, depth) = (take_word(rest), instance.depth);
        if is_helper {
            self.need_helper(word);
            return word.to_owned();
        }
        match (word, Type::named(word)) {
            (_, Some(ty)) if is_place => self.place(ty, depth),
            (_, Some(ty)) => self.expression(ty, depth),
            ("a" | "b" | "c" | "k", _) => self.operand(word, instance),
            ("law", _) => self.law(),
            ("operation", _) => self.about_newest("consumed"),
            ("edge", _) => numeral(edge(&mut self.dice)),
            ("bits", _) => (self.dice.word() as i32 >> self.dice.between(0, 24)).to_string(),
            ("arrow", _) => self.arrow(depth),
            ("block", _) => self.block(|_| {}),
            ("loop", _) => self.block(|context| context.jumps.extend(["break;".into(), "continue;".into()])),
            ("callee", _) => self.block(|context| context.jumps.clear()),
            ("guarded", _) => self.guarded_block(),
            ("jump", _) => self.jump(),
            _ => self.symbol(word, depth),
        }
    }

    /// The same code each time, but for an occasional near miss.
    fn operand<'a>(&mut self, word: &'a str, instance: &mut Instance<'a>) -> String {
        let subject = self.context.subject.clone();
        let drawn = subject.as_ref().map_or(*self.dice.pick(&OPERAND_TYPES), |subject| subject.1);
        let ty = *instance.operand_type.get_or_insert(drawn);
        if let Some((code, cost)) = instance.operands.get(word).filter(|_| self.dice.percent(93)) {
            self.charge(*cost);
            return code.clone();
        }
        let depth = usize::from(self.dice.percent(20)).min(instance.depth);
        let (code, cost) = self.measured(|this| match (word, subject) {
            ("a", Some((name, _))) => name,
            ("b", Some(_)) if let Some(name) = this.partner(ty) => name,
            ("k", _) => this.symbol("factor", 0),
            _ => this.expression(ty, depth),
        });
        instance.operands.entry(word).or_insert_with(|| (code.clone(), cost));
        code
    }

    /// The variable just before a law's subject, if it has the same type.
    fn partner(&self, ty: Type) -> Option<String> {
        let mut variables = self.scope.iter().rev().filter(|binding| binding.is_name() && binding.ty.is_primitive());
        variables.nth(1).filter(|binding| binding.ty == ty).map(|binding| binding.text.clone())
    }

    /// An identity about the newest primitive variable, whatever its type.
    fn law(&mut self) -> String {
        let symbol = if self.tries(Feature::BooleanIdentities, 25) { "truth" } else { "identity" };
        self.about_newest(symbol)
    }

    /// A rule for `symbol` in which `@a` is the newest primitive variable.
    fn about_newest(&mut self, symbol: &str) -> String {
        let newest = self.scope.iter().rfind(|binding| binding.is_name() && binding.ty.is_primitive());
        let subject = newest.map(|binding| (binding.text.clone(), binding.ty));
        self.nested(|this| {
            this.context.subject = subject;
            this.symbol(symbol, 0)
        })
    }
}

fn take(rest: &mut &str, letter: char) -> bool {
    rest.strip_prefix(letter).map(|after| *rest = after).is_some()
}

fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let word = leading_word(rest);
    *rest = &rest[word.len()..];
    word
}

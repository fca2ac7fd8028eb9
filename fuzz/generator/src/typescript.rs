//! Type syntax, which must vanish, and enums, which must become what `tsc` makes of them.

use crate::Feature;
use crate::generator::Generator;
use crate::grammar::Demands;
use crate::scope::BindingKind;
use crate::types::Type;

const MEMBERS: [&str; 6] = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];

impl Generator {
    /// A rule for `symbol` that only the TypeScript reading has, `percent` times in a hundred.
    pub fn erased(&mut self, symbol: &str, percent: u32) -> String {
        if self.tries(Feature::TypeSyntax, percent) {
            format!("⟦{}⟧", self.symbol(symbol, 0))
        } else {
            String::new()
        }
    }

    /// An expression or a place, perhaps inside an assertion.
    pub fn asserted(&mut self, code: String) -> String {
        if !self.tries(Feature::TypeSyntax, 8) {
            return code;
        }
        match self.dice.between(0, 3) {
            0 => format!("(⟦<{}>⟧({code}))", self.symbol("type", 0)),
            1 => format!("({code})⟦!⟧"),
            _ => format!("(({code})⟦ {}⟧)", self.symbol("assertion", 0)),
        }
    }

    /// An enum, whose twin is an object that is filled one member at a time.
    pub fn enumeration(&mut self) -> String {
        self.features.insert(Feature::Enums);
        let (name, is_const) = (self.fresh_name("Kind"), self.dice.percent(30));
        let keyword = if is_const { "const enum" } else { "enum" };
        let mut lines = vec![format!("⟦{keyword} {name} {{¦const {name} = {{}};⟧")];
        // The members with a constant number, and what the next one is if it has no initializer.
        let (mut constants, mut successor) = (Vec::new(), Some("0".to_owned()));
        for member in &MEMBERS[..self.dice.between(2, MEMBERS.len())] {
            let place = format!("{name}.{member}");
            if !constants.is_empty() && self.dice.percent(10) {
                lines.push(format!("⟦}}⟧\n⟦{keyword} {name} {{⟧"));
                successor = None;
            }
            let numeric = |value: &str| format!("⟦  {member} = ¦{name}[{place} = ⟧{value}⟦,¦] = \"{member}\";⟧");
            let (line, ty, is_constant) = match (self.dice.between(0, 9), successor.take()) {
                (0..=3, Some(value)) => {
                    (format!("⟦  {member},¦{name}[{place} = {value}] = \"{member}\";⟧"), Type::Finite, true)
                }
                (4, _) => (self.expand(&format!("⟦  {member} = ¦{place} = ⟧@enumText⟦,¦;⟧"), 0), Type::Str, false),
                // An initializer has no `this`.
                (5, _) if !is_const && !self.context.in_method => {
                    (numeric(&self.expand("Math.trunc(@int)", 1)), Type::Int, false)
                }
                _ => (numeric(&self.constant_expression(&name, &constants, 2)), Type::Num, true),
            };
            lines.push(line);
            if is_constant {
                constants.push(*member);
                successor = Some(format!("{place} + 1"));
            }
            self.offer(ty, place, BindingKind::Call, Demands::default());
        }
        lines.push("⟦}⟧".to_owned());
        let members = Vec::from_iter(constants.iter().map(|member| format!("{name}.{member}, {name}[\"{member}\"]")));
        if self.context.isolated_from.is_none() {
            let whole = (!is_const).then(|| format!("Object.entries({name}).join()"));
            lines.push(format!("console.log({});", Vec::from_iter(members.into_iter().chain(whole)).join(", ")));
        }
        self.room = self.room.saturating_sub(lines.len());
        lines.join("\n")
    }

    /// What `tsc` works out by itself. It stays finite, as a `const enum` demands.
    fn constant_expression(&mut self, owner: &str, earlier: &[&str], depth: usize) -> String {
        match self.dice.between(0, if depth == 0 { 1 } else { 4 }) {
            0 if !earlier.is_empty() => {
                let qualifier = if self.dice.percent(50) { format!("⟦¦{owner}.⟧") } else { format!("{owner}.") };
                qualifier + *self.dice.pick(earlier)
            }
            0 | 1 => self.symbol("enumNumber", 0),
            2 => {
                format!("{}({})", self.dice.pick(&["-", "+", "~"]), self.constant_expression(owner, earlier, depth - 1))
            }
            _ => {
                let [left, right] = [(); 2].map(|()| self.constant_expression(owner, earlier, depth - 1));
                match *self.dice.pick(&["+", "-", "&", "|", "^", "<<", ">>", ">>>", "*", "/", "%"]) {
                    operator @ ("*" | "/" | "%") => format!("({left}) {operator} (({right}) | 1)"),
                    operator => format!("({left}) {operator} ({right})"),
                }
            }
        }
    }
}

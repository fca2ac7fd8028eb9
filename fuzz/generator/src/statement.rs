//! Statements and blocks, and the printing that makes their values count.

use crate::Feature;
use crate::generator::{ChosenRule, Generator, Situation};
use crate::scope::{Binding, BindingKind};
use crate::types::Type;

const DEEPEST_NESTING: usize = 4;
const VALUES_PER_PRINT: usize = 8;
const PRINT_COST: u32 = 20;

#[derive(Clone, Copy)]
enum Statement {
    Declaration,
    Simple,
    Compound,
    Idiom,
    Function,
    Classes,
    Record,
    Enum,
}

impl Generator {
    pub fn statement(&mut self) -> String {
        self.room = self.room.saturating_sub(1);
        let depth = self.swarm.expression_depth;
        let written = match self.choose_statement() {
            Statement::Declaration => Some(self.declaration()),
            Statement::Simple => self.choose("simple").map(|choice| self.apply(choice, depth)),
            Statement::Compound => self.choose("compound").map(|choice| self.apply(choice, depth.min(2))),
            Statement::Idiom => self.choose("idiom").map(|choice| self.idiom(choice)),
            Statement::Function => Some(self.function()),
            Statement::Classes => Some(self.classes()),
            Statement::Record => Some(self.record()),
            Statement::Enum => Some(self.enumeration()),
        };
        written.unwrap_or_else(|| self.declaration())
    }

    fn choose_statement(&mut self) -> Statement {
        let at_top = self.context.nesting == 0;
        let by_level = |top: u32, inner: u32| if at_top { top } else { inner };
        let has_room = |lines: usize| u32::from(self.room >= lines && self.context.nesting < DEEPEST_NESTING);
        let may_define = u32::from(!self.context.in_method && self.allowance() >= 150);
        let liking = |feature| self.swarm.weight(Some(feature)).min(4);
        let options = [
            (Statement::Declaration, by_level(14, 24)),
            (Statement::Simple, by_level(14, 40)),
            (Statement::Compound, 26 * has_room(3)),
            (Statement::Idiom, by_level(24, 8) * may_define * has_room(4)),
            (Statement::Function, by_level(6, 1) * (2 + liking(Feature::Functions)) * may_define * has_room(5)),
            (Statement::Classes, by_level(4, 1) * liking(Feature::Classes) * may_define * has_room(14)),
            (Statement::Record, liking(Feature::Objects)),
            (Statement::Enum, by_level(4, 1) * liking(Feature::Enums) * has_room(6)),
        ];
        self.dice.weighted(&options).unwrap_or(Statement::Simple)
    }

    /// An idiom has functions of its own, which no jump may leave.
    pub fn idiom(&mut self, choice: ChosenRule) -> String {
        let jumps = std::mem::take(&mut self.context.jumps);
        let text = self.apply(choice, 1);
        self.context.jumps = jumps;
        text
    }

    fn declaration(&mut self) -> String {
        let (ty, depth) = (self.any_type(), self.swarm.expression_depth);
        let value = if ty.is_primitive() || self.dice.percent(40) {
            self.expression(ty, depth)
        } else {
            self.fresh_value(ty, 1)
        };
        self.bind(ty, &value)
    }

    /// Declares a new name for `value`.
    pub fn bind(&mut self, ty: Type, value: &str) -> String {
        let (keyword, kind) = match self.dice.percent(if ty.is_primitive() { 70 } else { 40 }) {
            true if self.tries(Feature::Hoisting, 15) => ("var", BindingKind::Variable),
            true => ("let", BindingKind::Variable),
            false => ("const", BindingKind::Constant),
        };
        let name = self.fresh_name(ty.name());
        self.declare(&name, ty, kind);
        format!("{keyword} {name}{} = {value};", self.erased("annotation", 50))
    }

    /// From one to `most` statements, fewer if room is short.
    pub fn statements(&mut self, most: usize) -> Vec<String> {
        let count = self.dice.between(1, most);
        let mut statements = vec![self.statement()];
        while statements.len() < count && self.room > 0 {
            statements.push(self.statement());
        }
        statements
    }

    /// Statements in a scope of their own, whose context `adjust` sets.
    pub fn block(&mut self, adjust: impl FnOnce(&mut Situation)) -> String {
        self.nested(|this| {
            adjust(&mut this.context);
            let first = this.scope.len();
            // The `@block` line was counted as part of its template.
            this.room += 1;
            let mut statements = this.statements(if this.context.turns > 1 { 3 } else { 2 });
            statements.extend(this.observe_unread(first));
            statements.join("\n")
        })
    }

    /// A block that may well throw.
    pub fn guarded_block(&mut self) -> String {
        self.nested(|this| {
            this.context.catching = true;
            format!("{}\n{}", this.block(|_| {}), this.symbol("hazard", 1))
        })
    }

    pub fn jump(&mut self) -> String {
        let jump = self.dice.pick(&self.context.jumps).clone();
        self.expand(&jump, 1)
    }

    /// Makes the output depend on the names from `first` on whose values nothing has used.
    pub fn observe_unread(&mut self, first: usize) -> Vec<String> {
        let is_unread = |binding: &&Binding| binding.is_name() && !(binding.read && binding.ty.is_primitive());
        let unread: Vec<_> = self.scope[first..].iter().filter(is_unread).collect();
        if unread.is_empty() || self.context.isolated_from.is_some() {
            return Vec::new();
        }
        // A call would keep most optimizations out of a loop, and integers lose nothing in a checksum.
        let names: Vec<_> = unread.iter().map(|binding| binding.text.as_str()).collect();
        let sum = format!("@@checksum = (checksum * 31 + {}) | 0;", names.join(" + "));
        let are_integers = unread.iter().all(|binding| Type::Int.accepts(binding.ty));
        let may_assign_helper = self.swarm.weight(Some(Feature::Modules)) == 0;
        let statements = if self.context.turns > 1 && are_integers && may_assign_helper && self.may_write(&sum) {
            vec![self.expand(&sum, 0)]
        } else {
            self.print_names(unread)
        };
        self.charge(PRINT_COST);
        self.room = self.room.saturating_sub(statements.len());
        statements
    }

    /// Statements that print what the names among `bindings` hold.
    pub fn print_names<'a>(&self, bindings: impl IntoIterator<Item = &'a Binding>) -> Vec<String> {
        let describe = |Binding { ty, text, .. }: &Binding| match ty {
            Type::Object | Type::Shape(_) => format!("{text}.a, {text}.b"),
            Type::Value => format!("typeof {text} === \"object\" ? {text} === null : {text}"),
            _ => ty.summary(text),
        };
        let names = bindings.into_iter().filter(|binding| binding.is_name());
        let values: Vec<_> = names.map(describe).filter(|value| self.may_write(value)).collect();
        values.chunks(VALUES_PER_PRINT).map(|values| format!("console.log({});", values.join(", "))).collect()
    }
}

//! Functions and classes.

use super::Printer;
use super::operator::Precedence;
use crate::ast::*;
use crate::lower::{SLOPPY_DIRECTIVE, is_renamed};
use crate::{Coroutine, JsString};

impl Printer<'_> {
    /// Gives an anonymous definition a `name` without binding one: `{ f: function () {} }.f`.
    pub(super) fn named(&mut self, name: &JsString, definition: impl FnOnce(&mut Self)) {
        self.between("{ ", ": ", |this| this.property_name(name));
        definition(self);
        self.push(" }");
        self.access(&Key::Named(name.clone()), false);
    }

    pub(super) fn function_declaration(&mut self, var: VarId, function: &Function) {
        let name = self.name(var);
        if is_renamed(name, &function.name) {
            let definition = |this: &mut Self| this.function("", function);
            self.between(&format!("let {name} = "), ";", |this| this.named(&function.name, definition));
        } else {
            self.function(name, function);
        }
    }

    pub(super) fn function_expression(&mut self, function: &Function) {
        if function.kind == FunctionKind::Arrow {
            self.arrow(function);
        } else {
            self.function(function.own_name.map_or("", |var| self.name(var)), function);
        }
    }

    fn function(&mut self, name: &str, function: &Function) {
        self.push(async_prefix(function));
        self.push(if is_generator(function) { "function* " } else { "function " });
        self.push(name);
        self.parameters_and_body(function);
    }

    fn arrow(&mut self, function: &Function) {
        self.push(async_prefix(function));
        self.parameters(function);
        self.push(" => ");
        match returned_value(function).filter(|_| !function.is_sloppy) {
            Some(value) => self.avoiding(&["{"], |this| this.expr(value, Precedence::Assignment)),
            None => self.function_body(function),
        }
    }

    fn function_body(&mut self, function: &Function) {
        self.braced(|this| {
            if function.is_sloppy {
                this.helpers.get_or_insert_default();
                this.new_line();
                this.push(&format!("\"{SLOPPY_DIRECTIVE}\";"));
            }
            this.stmts(&function.body.body);
        });
    }

    pub(super) fn method(&mut self, prefix: &str, key: &Key, function: &Function) {
        self.push(prefix);
        self.push(async_prefix(function));
        self.push(if is_generator(function) { "*" } else { "" });
        self.key(key);
        self.parameters_and_body(function);
    }

    fn parameters_and_body(&mut self, function: &Function) {
        self.parameters(function);
        self.push(" ");
        self.function_body(function);
    }

    fn parameters(&mut self, function: &Function) {
        self.between("(", ")", |this| {
            this.separated(&function.parameters, ", ", Self::element);
            this.rest(!function.parameters.is_empty(), function.rest.as_ref());
        });
    }

    pub(super) fn class_declaration(&mut self, var: VarId, class: &Class) {
        let name = self.name(var);
        let open = format!("let {name} = ");
        match class.own_name {
            Some(own_name) if self.name(own_name) == name => self.class(class),
            Some(_) => self.between(&open, ";", |this| this.class(class)),
            None => self.between(&open, ";", |this| this.named(&class.name, |this| this.class(class))),
        }
    }

    pub(super) fn class(&mut self, class: &Class) {
        self.push("class ");
        if let Some(var) = class.own_name {
            self.between("", " ", |this| this.push(this.name(var)));
        }
        if let Some(parent) = &class.parent {
            self.between("extends ", " ", |this| this.avoiding(&["{"], |this| this.expr(parent, Precedence::Operand)));
        }
        let fields = class.members.iter().take_while(|member| matches!(member.kind, MemberKind::Field(..))).count();
        let (fields, others) = class.members.split_at(fields);
        self.braced(|this| {
            fields.iter().for_each(|member| this.class_member(member));
            if let Some(constructor) = &class.constructor {
                this.new_line();
                this.push("constructor");
                this.parameters_and_body(constructor);
            }
            others.iter().for_each(|member| this.class_member(member));
        });
    }

    fn class_member(&mut self, member: &Member) {
        self.new_line();
        self.push(if member.is_static { "static " } else { "" });
        match &member.kind {
            MemberKind::Field(key, initializer) => self.field(key, initializer.as_deref()),
            MemberKind::Method(key, function) => self.method("", key, function),
            MemberKind::Getter(key, function) => self.method("get ", key, function),
            MemberKind::Setter(key, function) => self.method("set ", key, function),
            MemberKind::StaticBlock(function) => self.block(&function.body),
        }
    }

    fn field(&mut self, key: &Key, initializer: Option<&Function>) {
        self.key(key);
        if let Some(initializer) = initializer {
            match returned_value(initializer) {
                Some(value) => self.between(" = ", "", |this| this.expr(value, Precedence::Assignment)),
                None => self.between(" = (", ")()", |this| this.arrow(initializer)),
            }
        }
        self.push(";");
    }
}

fn async_prefix(function: &Function) -> &'static str {
    if function.coroutine.is_some_and(Coroutine::is_async) { "async " } else { "" }
}

fn is_generator(function: &Function) -> bool {
    function.coroutine.is_some_and(Coroutine::is_generator)
}

/// The value of a function whose body is one `return`.
fn returned_value(function: &Function) -> Option<&Expr> {
    if let [Stmt { kind: StmtKind::Return(value), .. }] = &function.body.body[..] { value.as_ref() } else { None }
}

//! Classes.
//!
//! A parameter property becomes what Node makes of it: a field without an initializer, ahead of all others, and a
//! store at the start of the constructor, or after each `super(...)`.

use std::sync::Arc;

use oxc_ast::ast::{self as js, ClassElement, MethodDefinitionKind};
use oxc_span::{GetSpan, Span};

use super::Lowerer;
use crate::JsString;
use crate::ast::*;
use crate::declared::ScopeKind;
use crate::modules::DEFAULT;

impl<'a> Lowerer<'a, '_> {
    pub(super) fn class_declaration(&mut self, source: &'a js::Class<'a>) -> Option<StmtKind> {
        let name = source.id.as_ref().map_or(DEFAULT, |id| id.name.as_str());
        (!source.declare).then(|| StmtKind::Class(self.declared(name), self.class(source, name.into())))
    }

    pub(super) fn class(&mut self, source: &'a js::Class<'a>, inferred: JsString) -> Arc<Class> {
        self.refuse_decorators(&source.decorators);
        let id = self.class_ids.push(());
        let own_name = source.id.as_ref().map(|id| id.name.as_str());
        let name = own_name.map_or(inferred, JsString::from);
        let elements = || source.body.body.iter().filter(|element| !is_erased(element));
        let was_sloppy = std::mem::take(&mut self.is_sloppy);
        let class = self.scoped(|this| {
            let own_name = own_name.map(|name| this.declare(name, VarKind::Const));
            let parent = source.heritage.as_ref().map(|heritage| this.parent(&heritage.expression));
            let private_names = elements().filter_map(|element| Some(element.property_key()?.private_name()?.as_str()));
            this.classes.push((id, private_names.collect()));
            let written = elements().find_map(as_constructor);
            let constructor = written.map(|written| this.constructor(written, name.clone(), parent.is_some()));
            let field = |name| Member { is_static: false, kind: MemberKind::Field(this.named_key(name), None) };
            let mut members: Vec<_> = written.into_iter().flat_map(parameter_properties).map(field).collect();
            members.extend(elements().filter_map(|element| this.class_member(element)));
            this.classes.pop();
            let (position, text) = (this.position(source.span), this.source_text(source.span));
            Arc::new(Class { id, name, own_name, parent, constructor, members, position, text })
        });
        self.is_sloppy = was_sloppy;
        class
    }

    fn parent(&mut self, source: &'a js::Expression<'a>) -> Expr {
        let parent = self.expr(source);
        if let ExprKind::Global(name) = &parent.kind {
            self.refuse_use(source.span(), name, "extends {}");
        }
        parent
    }

    fn constructor(&mut self, source: &'a js::Function<'a>, name: JsString, is_derived: bool) -> Arc<Function> {
        self.function(source.span, FunctionKind::Constructor, name, |this, function| {
            this.parameters(&source.params, function);
            this.context.properties = parameter_properties(source).map(|name| this.declared(name)).collect();
            this.function_body(source, function);
            if !is_derived {
                // A function in the body may have the name of a parameter.
                let hides =
                    |var: &VarId| function.body.vars.iter().any(|&it| this.vars[it].name == this.vars[*var].name);
                let hidden: Vec<_> = this.context.properties.iter().copied().filter(hides).collect();
                this.shadowed.extend(hidden);
                function.body.body.splice(0..0, this.property_stores(source.span).into_iter().map(Stmt::from));
            }
        })
    }

    fn property_stores(&mut self, span: Span) -> Vec<Expr> {
        let properties = self.context.properties.clone();
        let store = |var| {
            let value = ExprKind::Var(self.mention_indirectly(var));
            let place = Place::Member(Box::new(self.at(span, ExprKind::This)), self.named_key(&self.vars[var].name));
            self.at(span, ExprKind::Assign(Box::new(Pattern::Place(place)), Box::new(self.at(span, value))))
        };
        properties.into_iter().map(store).collect()
    }

    /// The call, and the stores that follow it.
    pub(super) fn super_call(&mut self, call: &'a js::CallExpression<'a>) -> Vec<Expr> {
        let arguments = self.arguments(&call.arguments);
        let mut steps = vec![self.at(call.span, ExprKind::SuperCall(arguments))];
        steps.extend(self.property_stores(call.span));
        steps
    }

    pub(super) fn super_expression(&mut self, call: &'a js::CallExpression<'a>) -> ExprKind {
        let mut steps = self.super_call(call);
        if steps.len() == 1 {
            return steps.remove(0).kind;
        }
        steps.push(self.at(call.span, ExprKind::This));
        ExprKind::Sequence(steps)
    }

    fn class_member(&mut self, element: &'a ClassElement<'a>) -> Option<Member> {
        let (is_static, kind) = match element {
            ClassElement::MethodDefinition(method) => (method.r#static, self.class_method(method)?),
            ClassElement::PropertyDefinition(field) => (field.r#static, self.field(field)),
            ClassElement::StaticBlock(block) => {
                let fill = |this: &mut Self, it: &mut Function| it.body = this.block(&block.body, ScopeKind::Function);
                let function = self.function(block.span, FunctionKind::Method, "static".into(), fill);
                (true, MemberKind::StaticBlock(function))
            }
            ClassElement::AccessorProperty(_) | ClassElement::TSIndexSignature(_) => {
                self.refuse(element.span(), "an `accessor` field");
                return None;
            }
        };
        Some(Member { is_static, kind })
    }

    fn class_method(&mut self, method: &'a js::MethodDefinition<'a>) -> Option<MemberKind> {
        self.refuse_decorators(&method.decorators);
        let (prefix, make): (_, fn(_, _) -> _) = match method.kind {
            MethodDefinitionKind::Constructor => return None,
            MethodDefinitionKind::Method => ("", MemberKind::Method),
            MethodDefinitionKind::Get => ("get ", MemberKind::Getter),
            MethodDefinitionKind::Set => ("set ", MemberKind::Setter),
        };
        let key = self.class_key(&method.key, method.computed);
        let definition = if method.r#static { self.after_static(method.span) } else { method.span };
        let function = self.method(&method.value, key.function_name(prefix), definition);
        Some(make(key, function))
    }

    fn field(&mut self, field: &'a js::PropertyDefinition<'a>) -> MemberKind {
        self.refuse_decorators(&field.decorators);
        let key = self.class_key(&field.key, field.computed);
        let initializer = field.value.as_ref().map(|value| {
            self.function(field.span, FunctionKind::Method, key.function_name(""), |this, function| {
                function.body = Block::returning(this.named_expr(value, || function.name.clone()));
            })
        });
        MemberKind::Field(key, initializer)
    }

    /// Two names mean something else without their brackets, and so keep them.
    fn class_key(&mut self, source: &'a js::PropertyKey<'a>, is_computed: bool) -> Key {
        match self.key(source) {
            Key::Named(name) if is_computed && (name.is("constructor") || name.is("prototype")) => {
                Key::Computed(Box::new(self.at(source.span(), ExprKind::Literal(Literal::String(name)))))
            }
            key => key,
        }
    }
}

/// Overloads, and what is `abstract`, `declare` or an index signature.
fn is_erased(element: &ClassElement) -> bool {
    match element {
        ClassElement::MethodDefinition(method) => method.value.body.is_none(),
        ClassElement::PropertyDefinition(field) => field.declare || field.r#type.is_abstract(),
        ClassElement::AccessorProperty(field) => field.r#type.is_abstract(),
        ClassElement::TSIndexSignature(_) => true,
        ClassElement::StaticBlock(_) => false,
    }
}

fn as_constructor<'a>(element: &'a ClassElement<'a>) -> Option<&'a js::Function<'a>> {
    match element {
        ClassElement::MethodDefinition(method) if method.kind == MethodDefinitionKind::Constructor => {
            Some(&method.value)
        }
        _ => None,
    }
}

fn parameter_properties<'a>(constructor: &'a js::Function<'a>) -> impl Iterator<Item = &'a str> {
    let properties = constructor.params.items.iter().filter(|parameter| parameter.has_modifier());
    properties.filter_map(|parameter| Some(parameter.pattern.get_identifier_name()?.as_str()))
}

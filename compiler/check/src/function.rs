//! Signatures, and the bodies of functions. A declared body is checked when its result is needed, or else last.

use cranelift_entity::entity_impl;
use oxc_ast::ast::*;
use oxc_span::GetSpan;
use playc_syntax::{Diagnostic, FileId};

use crate::Checker;
use crate::annotation::{Generics, constant};
use crate::bind::SymbolRef;
use crate::flow::{Flow, Path, PathId, Reachability};
use crate::statement::Jumps;
use crate::types::Type;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CheckedBodyId(u32);
entity_impl!(CheckedBodyId);

#[derive(Clone, Copy)]
pub enum Lazy {
    Known(Type),
    Inferred(CheckedBodyId),
}

impl From<Type> for Lazy {
    fn from(ty: Type) -> Self {
        Self::Known(ty)
    }
}

/// What a call says about its arguments.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum TypeGuard {
    #[default]
    None,
    Is {
        parameter: usize,
        ty: Type,
        asserts: bool,
    },
    /// `asserts condition`
    Asserts(usize),
    /// It may narrow any argument, or the receiver.
    Unmodelled,
}

#[derive(Clone)]
pub struct CallSignature {
    pub generics: Vec<SymbolRef>,
    /// With `undefined`, for those that are optional.
    pub parameters: Vec<Type>,
    pub required: usize,
    /// The type of each further argument.
    pub rest: Option<Type>,
    pub result: Lazy,
    pub guard: TypeGuard,
}

impl Default for CallSignature {
    fn default() -> Self {
        Self {
            generics: Vec::new(),
            parameters: Vec::new(),
            required: 0,
            rest: None,
            result: Type::ANY.into(),
            guard: TypeGuard::None,
        }
    }
}

impl CallSignature {
    pub fn parameter(&self, index: usize) -> Option<Type> {
        self.parameters.get(index).copied().or(self.rest)
    }
}

#[derive(Clone, Copy)]
pub enum BodySyntax<'a> {
    Function(&'a Function<'a>),
    Constructor(&'a Function<'a>, &'a Class<'a>),
    Field(&'a PropertyDefinition<'a>),
}

pub struct CheckedBody<'a> {
    file: FileId,
    /// `None` once its check has begun.
    code: Option<BodySyntax<'a>>,
    /// The types of `this` and `super`.
    this: (Type, Type),
    result: Type,
    guard: TypeGuard,
}

/// The state of checking one body.
pub struct BodyState {
    pub flow: Flow,
    pub errors: Vec<Diagnostic>,
    /// Every assignment so far, with the type that it narrowed to.
    pub assignments: Vec<(PathId, Option<Type>)>,
    pub jumps: Vec<Jumps>,
    pub loop_depth: u32,
    pub this: Type,
    pub base: Type,
    pub base_constructor: Type,
    pub is_constructor: bool,
    /// Set while an expression is checked a second time, only for what it narrows.
    pub skips_closures: bool,
    /// The guard of the call that was checked last.
    pub last_guard: TypeGuard,
    declared_result: Option<Type>,
    expected_result: Option<Type>,
    pub results: Vec<Type>,
    /// A returned condition narrows something, so tsc may infer a type predicate.
    may_guard: bool,
}

impl Default for BodyState {
    fn default() -> Self {
        Self {
            flow: Flow::default(),
            errors: Vec::new(),
            assignments: Vec::new(),
            jumps: Vec::new(),
            loop_depth: 0,
            this: Type::ANY,
            base: Type::ANY,
            base_constructor: Type::ANY,
            is_constructor: false,
            skips_closures: false,
            last_guard: TypeGuard::None,
            declared_result: None,
            expected_result: None,
            results: Vec::new(),
            may_guard: false,
        }
    }
}

/// What arrow functions and other functions have in common.
struct FunctionSyntax<'a> {
    generics: &'a Generics<'a>,
    parameters: &'a FormalParameters<'a>,
    result: Option<&'a TSTypeAnnotation<'a>>,
    statements: &'a [Statement<'a>],
    expression: Option<&'a Expression<'a>>,
    has_body: bool,
    /// It is async or a generator, so what it returns is not its result.
    is_coroutine: bool,
}

impl<'a> FunctionSyntax<'a> {
    fn of_function(it: &'a Function<'a>) -> Self {
        let statements = it.body.as_ref().map_or(&[][..], |body| &body.statements);
        Self {
            generics: &it.type_parameters,
            parameters: &it.params,
            result: it.return_type.as_deref(),
            statements,
            expression: None,
            has_body: it.body.is_some(),
            is_coroutine: it.r#async || it.generator,
        }
    }

    fn of_arrow(it: &'a ArrowFunctionExpression<'a>) -> Self {
        let statements = if let ArrowFunctionBody::FunctionBody(body) = &it.body { &body.statements[..] } else { &[] };
        let (result, expression) = (it.return_type.as_deref(), it.body.as_expression());
        Self {
            generics: &it.type_parameters,
            parameters: &it.params,
            result,
            statements,
            expression,
            has_body: true,
            is_coroutine: it.r#async,
        }
    }
}

impl<'a> Checker<'a> {
    pub fn module(&mut self, statements: &'a [Statement<'a>]) {
        let first = self.bodies.len();
        self.frame = BodyState::default();
        self.statements(statements);
        self.errors.append(&mut self.frame.errors);
        // Checking a body can add more.
        for index in (first as u32..).map(CheckedBodyId::from_u32) {
            if !self.bodies.is_valid(index) {
                break;
            }
            self.force(Lazy::Inferred(index));
        }
    }

    pub fn signature(
        &mut self,
        generics: &Generics<'a>,
        list: &'a FormalParameters<'a>,
        result: Option<&'a TSTypeAnnotation<'a>>,
    ) -> CallSignature {
        let is_required = |parameter: &FormalParameter| !parameter.optional && parameter.initializer.is_none();
        let parameters = list.items.iter().map(|parameter| {
            let ty = self.parameter_type(parameter).unwrap_or(Type::ANY);
            if is_required(parameter) { ty } else { self.types.union([ty, Type::UNDEFINED]) }
        });
        let parameters = parameters.collect();
        let rest = list.rest.as_ref().map(|rest| match rest.type_annotation.as_ref().map(|it| &it.type_annotation) {
            Some(TSType::TSArrayType(array)) => self.resolve(&array.element_type),
            _ => Type::ANY,
        });
        let (result, guard) = match result.map(|it| &it.type_annotation) {
            Some(TSType::TSTypePredicate(it)) => {
                (if it.asserts { Type::VOID } else { Type::BOOLEAN }, self.guard(it, list))
            }
            other => (other.map_or(Type::ANY, |syntax| self.resolve(syntax)), TypeGuard::None),
        };
        let required = list.items.iter().rposition(is_required).map_or(0, |last| last + 1);
        CallSignature {
            generics: self.generics(self.file, generics),
            parameters,
            required,
            rest,
            result: result.into(),
            guard,
        }
    }

    fn guard(&mut self, predicate: &'a TSTypePredicate<'a>, list: &FormalParameters) -> TypeGuard {
        let TSTypePredicateName::Identifier(name) = &predicate.parameter_name else { return TypeGuard::Unmodelled };
        let position = list
            .items
            .iter()
            .position(|each| each.pattern.get_binding_identifier().is_some_and(|it| it.name == name.name));
        match (position, self.annotation(&predicate.type_annotation)) {
            (Some(parameter), Some(ty)) => TypeGuard::Is { parameter, ty, asserts: predicate.asserts },
            (Some(parameter), None) => TypeGuard::Asserts(parameter),
            (None, _) => TypeGuard::Unmodelled,
        }
    }

    /// What a parameter's own syntax says of its type inside the function.
    pub fn parameter_type(&mut self, parameter: &'a FormalParameter<'a>) -> Option<Type> {
        let default = || parameter.initializer.as_deref().and_then(constant).map(|value| value.primitive());
        let ty = self.annotation(&parameter.type_annotation).or_else(default)?;
        Some(if parameter.optional { self.types.union([ty, Type::UNDEFINED]) } else { ty })
    }

    /// The arguments that a call must give. Trailing parameters that take `void` can be left out.
    pub fn required(&self, signature: &CallSignature) -> usize {
        let is_needed = |&ty: &Type| !self.types.members(ty).contains(&Type::VOID);
        signature.parameters[..signature.required].iter().rposition(is_needed).map_or(0, |last| last + 1)
    }

    pub fn substitute_signature(
        &mut self,
        signature: &CallSignature,
        parameters: &[SymbolRef],
        arguments: &[Type],
    ) -> CallSignature {
        let result = self.force(signature.result);
        let guard = if let Lazy::Inferred(body) = signature.result { self.bodies[body].guard } else { signature.guard };
        let mut each = |ty: Type| self.types.substitute(ty, parameters, arguments);
        CallSignature {
            generics: signature.generics.clone(),
            parameters: signature.parameters.iter().map(|&ty| each(ty)).collect(),
            required: signature.required,
            rest: signature.rest.map(&mut each),
            result: each(result).into(),
            guard: match guard {
                TypeGuard::Is { parameter, ty, asserts } => TypeGuard::Is { parameter, ty: each(ty), asserts },
                other => other,
            },
        }
    }

    /// Fills in a signature's own type parameters.
    pub fn specialize(&mut self, signature: &CallSignature, arguments: &[Type]) -> CallSignature {
        CallSignature { generics: Vec::new(), ..self.substitute_signature(signature, &signature.generics, arguments) }
    }

    pub fn defer(&mut self, code: BodySyntax<'a>, this: (Type, Type)) -> CheckedBodyId {
        self.bodies.push(CheckedBody {
            file: self.file,
            code: Some(code),
            this,
            result: Type::ANY,
            guard: TypeGuard::Unmodelled,
        })
    }

    pub fn deferred_signature(&mut self, function: &'a Function<'a>, this: (Type, Type)) -> CallSignature {
        let mut signature =
            self.signature(&function.type_parameters, &function.params, function.return_type.as_deref());
        let body = self.defer(BodySyntax::Function(function), this);
        if function.return_type.is_none() {
            signature.result = Lazy::Inferred(body);
        }
        signature
    }

    /// A result that depends on itself is `any`.
    pub fn force(&mut self, lazy: Lazy) -> Type {
        let id = match lazy {
            Lazy::Known(ty) => return ty,
            Lazy::Inferred(id) => id,
        };
        self.demand(self.bodies[id].file, |checker| {
            let Some(code) = checker.bodies[id].code.take() else { return };
            let (this, base) = checker.bodies[id].this;
            let outer = std::mem::replace(&mut checker.frame, BodyState { this, base, ..BodyState::default() });
            (checker.bodies[id].result, checker.bodies[id].guard) = checker.code(code);
            let inner = std::mem::replace(&mut checker.frame, outer);
            checker.errors.extend(inner.errors);
        });
        self.bodies[id].result
    }

    fn code(&mut self, code: BodySyntax<'a>) -> (Type, TypeGuard) {
        match code {
            BodySyntax::Function(function) => {
                if function.this_param.is_some() {
                    self.frame.this = Type::ANY;
                }
                self.body(&FunctionSyntax::of_function(function), None)
            }
            BodySyntax::Constructor(function, class) => {
                self.frame.is_constructor = true;
                self.frame.base_constructor = self.base_class(class).map_or(Type::ANY, |(_, constructor)| constructor);
                self.body(&FunctionSyntax::of_function(function), None)
            }
            BodySyntax::Field(field) => {
                let ty = match (self.annotation(&field.type_annotation), &field.value) {
                    (Some(declared), Some(value)) => {
                        let declared =
                            if field.optional { self.types.union([declared, Type::UNDEFINED]) } else { declared };
                        self.expect(value, declared, field.key.span())
                    }
                    (_, value) => value.as_ref().map_or(Type::ANY, |value| self.expression(value, None)),
                };
                (if field.readonly { self.widen_objects(ty) } else { self.widen(ty) }, TypeGuard::None)
            }
        }
    }

    /// Checks a function expression where it stands. One that is called at once shares the flow around it.
    pub fn closure(&mut self, expression: &'a Expression<'a>, expected: Option<Type>, is_called: bool) -> Type {
        let (parts, this, base) = match expression {
            _ if self.frame.skips_closures => return Type::ANY,
            Expression::ArrowFunctionExpression(it) => (FunctionSyntax::of_arrow(it), self.frame.this, self.frame.base),
            Expression::FunctionExpression(it) => (FunctionSyntax::of_function(it), Type::ANY, Type::ANY),
            _ => return self.expression(expression, expected),
        };
        let context = expected.map(|expected| {
            let functions = self.types.objects(expected);
            match (&functions[..], functions.first().map(|&first| self.signatures(first, false)).as_deref()) {
                ([_], Some([only])) if only.generics.is_empty() => only.clone(),
                _ => CallSignature::default(),
            }
        });
        let mut signature = self.signature(parts.generics, parts.parameters, parts.result);
        for (parameter, ty) in parts.parameters.items.iter().zip(&mut signature.parameters) {
            if parameter.type_annotation.is_none() && context.is_some() {
                *ty = Type::ANY;
            }
        }
        let flow = self.captured_flow(expression.span(), is_called);
        let inner = BodyState {
            flow,
            this,
            base,
            loop_depth: self.frame.loop_depth,
            is_constructor: self.frame.is_constructor,
            ..BodyState::default()
        };
        let outer = std::mem::replace(&mut self.frame, inner);
        let (result, guard) = self.body(&parts, context.as_ref());
        let inner = std::mem::replace(&mut self.frame, outer);
        self.frame.errors.extend(inner.errors);
        for (place, _) in inner.assignments.into_iter().filter(|_| is_called) {
            self.overwrite(place, Some(Type::ANY));
        }
        if parts.result.is_none() {
            (signature.result, signature.guard) = (result.into(), guard);
        }
        if is_called {
            signature.required = 0;
        }
        self.function_type(expression.span(), vec![signature])
    }

    /// A closure keeps what is known of the variables that cannot change after it is made.
    fn captured_flow(&mut self, span: Span, is_called: bool) -> Flow {
        let mut flow = Flow { unassigned: Vec::new(), ..self.frame.flow.clone() };
        if flow.reach == Reachability::Doubtful {
            flow.reach = Reachability::Live;
        }
        flow.narrowed.retain(|&place, ty| match self.places.path(place) {
            _ if is_called => true,
            Path::Variable(symbol) => {
                let last_write = self.modules.last_write(symbol);
                if last_write.is_some()
                    || !self.modules.flags(symbol).is_const_variable() && !self.modules.declarations(symbol).is_empty()
                {
                    *ty = Type::ANY;
                }
                last_write.is_none_or(|offset| offset < span.start)
            }
            Path::This => true,
            _ => false,
        });
        flow
    }

    /// Gives the inferred result.
    fn body(&mut self, parts: &FunctionSyntax<'a>, context: Option<&CallSignature>) -> (Type, TypeGuard) {
        if !parts.has_body {
            return (Type::ANY, TypeGuard::None);
        }
        self.bind_parameters(parts.parameters, context);
        self.frame.expected_result = context.map(|context| self.force(context.result));
        self.frame.declared_result = parts.result.map(|it| match &it.type_annotation {
            TSType::TSTypePredicate(predicate) if predicate.asserts => Type::VOID,
            other => self.resolve(other),
        });
        if parts.is_coroutine {
            self.frame.declared_result = Some(Type::ANY);
        }
        match parts.expression {
            Some(expression) => self.return_value(Some(expression), expression.span()),
            None => self.statements(parts.statements),
        }
        if parts.is_coroutine {
            return (Type::ANY, TypeGuard::None);
        }
        let end = self.frame.flow.reach;
        if let (Some(declared), Some(annotation)) = (self.frame.declared_result, parts.result) {
            if end == Reachability::Live && !self.fits(Type::UNDEFINED, declared) {
                let message = format!("the function can end without returning `{}`", self.describe(declared));
                self.error(annotation.type_annotation.span(), message);
            }
            return (declared, TypeGuard::None);
        }
        let mut results = std::mem::take(&mut self.frame.results);
        let guard = if self.frame.may_guard && results.len() == 1 { TypeGuard::Unmodelled } else { TypeGuard::None };
        if results.iter().all(|&result| result == Type::UNDEFINED) {
            return (
                if results.is_empty() && end != Reachability::Dead && context.is_none() {
                    Type::VOID
                } else {
                    Type::ANY
                },
                guard,
            );
        }
        results.push(match end {
            Reachability::Dead => Type::NEVER,
            Reachability::Doubtful => Type::ANY,
            Reachability::Live => Type::UNDEFINED,
        });
        let result = self.alternatives(results);
        let present = self.types.filter(result, |member| !member.is_nullish());
        let result = match context {
            Some(_) => self.soften(result),
            None if self.types.is_unit(result) || result == Type::NEVER => self.widen(result),
            None if self.types.is_unit(present) => self.soften(result),
            None => self.widen_objects(result),
        };
        (result, guard)
    }

    fn bind_parameters(&mut self, list: &'a FormalParameters<'a>, context: Option<&CallSignature>) {
        for (index, parameter) in list.items.iter().enumerate() {
            let mut ty = match context.filter(|_| parameter.type_annotation.is_none()) {
                Some(_) if parameter.initializer.is_some() || parameter.optional => Type::ANY,
                Some(context) => context.parameter(index).unwrap_or(Type::ANY),
                None => self.parameter_type(parameter).unwrap_or(Type::ANY),
            };
            let mut narrowed = None;
            if let Some(default) = &parameter.initializer {
                self.expect(default, ty, parameter.pattern.span());
                narrowed = Some(self.types.filter(ty, |member| member != Type::UNDEFINED)).filter(|&given| given != ty);
            }
            match parameter.pattern.get_binding_identifier() {
                Some(name) => _ = self.define(name, ty, narrowed),
                None => {
                    ty = narrowed.unwrap_or(ty);
                    self.bind_pattern(&parameter.pattern, ty, None, true);
                }
            }
        }
        if let Some(rest) = &list.rest {
            let ty = self.annotation(&rest.type_annotation).unwrap_or(Type::ANY);
            self.bind_pattern(&rest.rest.argument, ty, None, true);
        }
    }

    pub fn return_value(&mut self, value: Option<&'a Expression<'a>>, span: Span) {
        match (value, self.frame.declared_result) {
            (Some(value), Some(declared)) => _ = self.expect(value, declared, span),
            (None, Some(declared)) => _ = self.require_type(Type::UNDEFINED, declared, span),
            (None, None) => self.frame.results.push(Type::UNDEFINED),
            (Some(value), None) => {
                let before = self.frame.flow.narrowed.clone();
                let branches = self.aliased_condition(value, self.frame.expected_result).0;
                let is_narrowed = |(&place, ty): (&PathId, &Type)| {
                    self.places.parent(place).is_none() && before.get(&place) != Some(ty)
                };
                self.frame.may_guard |= branches.yes.narrowed.iter().any(is_narrowed);
                self.frame.results.push(branches.ty);
            }
        }
        self.frame.flow = Flow::dead();
    }
}

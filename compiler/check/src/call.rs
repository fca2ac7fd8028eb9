//! Calls, and the inference of their type arguments.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use crate::Checker;
use crate::annotation::TypeArguments;
use crate::bind::SymbolRef;
use crate::flow::Reachability;
use crate::function::{CallSignature, TypeGuard};
use crate::types::{Type, TypeKind};

/// How deep inference looks into the structure of an argument.
const MAX_DEPTH: u32 = 3;

struct Invocation<'a> {
    callee: Span,
    type_arguments: &'a TypeArguments<'a>,
    arguments: &'a [Argument<'a>],
    expected: Option<Type>,
}

/// What the arguments so far suggest for each type parameter.
struct ArgumentInference {
    generics: Vec<SymbolRef>,
    candidates: Vec<Vec<Type>>,
    /// Nothing but plain arguments has a say, so the first of two different primitives wins.
    is_strict: bool,
}

impl<'a> Checker<'a> {
    pub fn call(&mut self, call: &'a CallExpression<'a>, expected: Option<Type>, stops: &mut bool) -> Type {
        let site = Invocation {
            callee: call.callee.span(),
            type_arguments: &call.type_arguments,
            arguments: &call.arguments,
            expected,
        };
        let callee = match &call.callee {
            Expression::Super(_) => {
                self.invoke(self.frame.base_constructor, &site, true);
                self.frame.last_guard = TypeGuard::None;
                return Type::VOID;
            }
            callee if callee.is_function() => self.closure(callee, Some(Type::ANY), true),
            callee => self.link(callee, call.optional, stops),
        };
        let (result, guard) = self.invoke(callee, &site, false);
        self.frame.last_guard = guard;
        result
    }

    pub fn construct(&mut self, new: &'a NewExpression<'a>, expected: Option<Type>) -> Type {
        let callee = self.expression(&new.callee, None);
        let site = Invocation {
            callee: new.callee.span(),
            type_arguments: &new.type_arguments,
            arguments: &new.arguments,
            expected,
        };
        self.invoke(callee, &site, true).0
    }

    /// A call that is a statement can assert something, or never return.
    pub fn call_statement(&mut self, call: &'a CallExpression<'a>) {
        let result = self.call(call, None, &mut false);
        let guard = self.frame.last_guard;
        let asserted = match guard {
            _ if result == Type::NEVER => return self.frame.flow.limit(Reachability::Dead),
            TypeGuard::Is { asserts: true, .. } => self.split_guard(call, guard),
            TypeGuard::Asserts(index)
                if let Some(argument) = call.arguments.get(index).and_then(Argument::as_expression) =>
            {
                self.condition(argument)
            }
            // Only a function that is named by a chain of identifiers can do either.
            TypeGuard::Unmodelled if matches!(result, Type::ANY | Type::VOID) && self.place(&call.callee).is_some() => {
                return self.unmodelled_assertion(call);
            }
            _ => return,
        };
        self.frame.flow = asserted.yes;
    }

    fn unmodelled_assertion(&mut self, call: &'a CallExpression<'a>) {
        let conditions = call.arguments.iter().filter_map(Argument::as_expression);
        for condition in conditions.filter(|argument| !argument.is_function()) {
            let (before, errors) = (self.frame.flow.clone(), self.frame.errors.len());
            self.frame.skips_closures = true;
            let asserted = self.condition(condition).yes;
            self.frame.skips_closures = false;
            self.frame.errors.truncate(errors);
            self.frame.flow = before;
            for (place, ty) in asserted.narrowed {
                if self.frame.flow.narrowed.get(&place) != Some(&ty) {
                    self.set_type(place, Type::ANY);
                }
            }
        }
        self.frame.flow = self.split_guard(call, TypeGuard::Unmodelled).yes;
        self.frame.flow.limit(Reachability::Doubtful);
    }

    fn invoke(&mut self, callee: Type, site: &Invocation<'a>, construct: bool) -> (Type, TypeGuard) {
        let callee = self.require_present(callee, site.callee);
        let callee = self.bound(callee);
        for member in self.types.members(callee) {
            if !member.is_silent() && !self.is_function(member) && !self.is_open(member) {
                let message = format!("`{}` is not a function", self.describe(member));
                self.error(site.callee, message);
                break;
            }
        }
        let mut signatures = if self.types.is_union(callee) { Vec::new() } else { self.signatures(callee, construct) };
        let is_spread = site.arguments.iter().any(Argument::is_spread);
        let count = site.arguments.len();
        let takes = |this: &Self, it: &CallSignature| {
            this.required(it) <= count && (count == 0 || it.parameter(count - 1).is_some())
        };
        if signatures.len() > 1 {
            signatures.retain(|signature| !is_spread && takes(self, signature));
        }
        match &signatures[..] {
            [only] if is_spread => {
                self.unchecked_arguments(site);
                let erased = self.specialize(only, &vec![Type::ANY; only.generics.len()]);
                (
                    self.force(erased.result),
                    if only.guard == TypeGuard::None { TypeGuard::None } else { TypeGuard::Unmodelled },
                )
            }
            [only] if takes(self, only) || !only.generics.is_empty() && site.type_arguments.is_some() => {
                let is_built_in = |structure| self.structures[structure].file == self.modules.library;
                let is_library = matches!(self.types.kind(callee), TypeKind::Object(it, _) if is_built_in(it));
                self.apply_signature(only, site, is_library)
            }
            [only] => {
                self.unchecked_arguments(site);
                (self.wrong_count(only, site), TypeGuard::None)
            }
            _ => {
                self.unchecked_arguments(site);
                (Type::ANY, TypeGuard::Unmodelled)
            }
        }
    }

    fn wrong_count(&mut self, signature: &CallSignature, site: &Invocation<'a>) -> Type {
        let (least, most) = (self.required(signature), signature.parameters.len());
        let wanted = match signature.rest {
            Some(_) => format!("at least {least}"),
            None if least == most => least.to_string(),
            None => format!("{least} to {most}"),
        };
        let span = site.arguments.get(most).map_or(Span::new(site.callee.end - 1, site.callee.end), GetSpan::span);
        let noun = if wanted.ends_with(" 1") || wanted == "1" { "argument" } else { "arguments" };
        self.error(span, format!("expected {wanted} {noun}, and got {}", site.arguments.len()))
    }

    fn unchecked_arguments(&mut self, site: &Invocation<'a>) {
        for argument in site.arguments {
            match argument {
                Argument::SpreadElement(it) => self.iterate(&it.argument, Some(Type::ANY)),
                _ => self.expression(argument.to_expression(), Some(Type::ANY)),
            };
        }
    }

    fn apply_signature(
        &mut self,
        signature: &CallSignature,
        site: &Invocation<'a>,
        is_library: bool,
    ) -> (Type, TypeGuard) {
        let arguments: Vec<&Expression> = site.arguments.iter().map(Argument::to_expression).collect();
        let mut explicit = self.type_arguments(site.type_arguments);
        explicit.resize(signature.generics.len(), Type::ANY);
        let signature =
            &if site.type_arguments.is_some() { self.specialize(signature, &explicit) } else { signature.clone() };
        let mut inference = ArgumentInference {
            generics: signature.generics.clone(),
            candidates: vec![Vec::new(); signature.generics.len()],
            is_strict: site.expected.is_none()
                && !is_library
                && !arguments.iter().any(|argument| argument.is_function()),
        };
        // Callbacks come last, so that the other arguments can give their parameters types.
        let mut order: Vec<usize> = (0..arguments.len()).collect();
        order.sort_by_key(|&index| arguments[index].is_function());
        let mut types = vec![Type::ANY; arguments.len()];
        for index in order {
            let parameter = signature.parameter(index).unwrap_or(Type::ANY);
            let so_far = self.conclude(&inference);
            let expected = self.types.substitute(parameter, &inference.generics, &so_far);
            types[index] = self.expression(arguments[index], Some(expected));
            self.infer(&mut inference, types[index], parameter, 0);
        }
        let inferred = self.conclude(&inference);
        let special = self.specialize(signature, &inferred);
        for (index, (argument, &ty)) in arguments.iter().zip(&types).enumerate() {
            let target = special.parameter(index).unwrap_or(Type::ANY);
            // What a literal was inferred from, it cannot have too much of.
            let is_inferred = Some(target) != signature.parameter(index);
            let span = argument.span();
            if !(if is_inferred {
                self.require_type(ty, target, span)
            } else {
                self.require(argument, ty, target, span)
            }) {
                return (Type::ANY, TypeGuard::None);
            }
        }
        // `filter` and `find` give a narrower type for a callback that is a type predicate.
        let result = self.force(special.result);
        let takes_callback = special.parameter(0).is_some_and(|first| self.is_function(first));
        if is_library
            && takes_callback
            && result != Type::VOID
            && types.first().is_some_and(|&first| self.may_be_guard(first))
        {
            return (Type::ANY, special.guard);
        }
        (result, special.guard)
    }

    fn may_be_guard(&mut self, callback: Type) -> bool {
        !matches!(&self.signatures(callback, false)[..], [only] if only.guard == TypeGuard::None)
    }

    fn conclude(&mut self, inference: &ArgumentInference) -> Vec<Type> {
        let all = inference.generics.iter().zip(&inference.candidates).map(|(&parameter, candidates)| {
            let Some(&first) = candidates.first() else { return Type::ANY };
            let primitives: Option<Vec<Type>> = candidates.iter().map(|&each| self.types.primitive(each)).collect();
            let constraint = self.constraint(parameter);
            let constraint = self.types.erase(constraint, &inference.generics);
            let chosen = match primitives {
                _ if candidates.iter().all(|&each| each == first) => first,
                Some(all)
                    if inference.is_strict && constraint == Type::UNKNOWN || all.iter().all(|&each| each == all[0]) =>
                {
                    self.types.intern(TypeKind::Vague(all[0]))
                }
                _ => Type::ANY,
            };
            // A constraint that mentions the type parameters of a class is not at hand in terms of the receiver's.
            match self.fits(chosen, constraint) {
                true => chosen,
                false if self.types.primitive(chosen).is_some() && self.types.objects(constraint).is_empty() => {
                    constraint
                }
                false => Type::ANY,
            }
        });
        all.collect()
    }

    fn infer(&mut self, inference: &mut ArgumentInference, source: Type, target: Type, depth: u32) {
        let generics = inference.generics.clone();
        if self.types.erase(target, &generics) == target {
            return;
        }
        match (self.types.kind(source), self.types.kind(target)) {
            (_, TypeKind::Parameter(parameter)) => {
                let candidate = self.soften(source);
                let index = generics.iter().position(|&each| each == parameter).expect("erasing it changed it");
                let candidates = &mut inference.candidates[index];
                return candidates.extend((!candidates.contains(&candidate)).then_some(candidate));
            }
            (_, TypeKind::Union(members)) => {
                let (fixed, open): (Vec<Type>, Vec<Type>) =
                    members.iter().partition(|&&each| self.types.erase(each, &generics) == each);
                if let ([only], true) = (&open[..], fixed.iter().all(|each| each.is_nullish())) {
                    let rest = self.types.filter(source, |member| !fixed.contains(&member));
                    return self.infer(inference, rest, *only, depth);
                }
            }
            (TypeKind::Object(first, from), TypeKind::Object(second, to)) if first == second => {
                return from.iter().zip(to.iter()).for_each(|(&from, &to)| self.infer(inference, from, to, depth));
            }
            (TypeKind::Tuple(from, _), TypeKind::Tuple(to, _)) => {
                return from.iter().zip(to.iter()).for_each(|(&from, &to)| self.infer(inference, from, to, depth));
            }
            (_, TypeKind::Object(structure, to)) if self.is_sequence(structure) => {
                let element = self.element(source).unwrap_or(Type::ANY);
                return self.infer(inference, element, to[0], depth);
            }
            (TypeKind::Object(..), TypeKind::Object(..)) if depth < MAX_DEPTH => {
                if let ([from], [to]) = (&self.signatures(source, false)[..], &self.signatures(target, false)[..])
                    && from.generics.is_empty()
                {
                    let annotated = from.parameters.iter().zip(&to.parameters).filter(|(from, _)| **from != Type::ANY);
                    annotated.for_each(|(&from, &to)| self.infer(inference, from, to, depth + 1));
                    inference.is_strict = false;
                    let (from, to) = (self.force(from.result), self.force(to.result));
                    return self.infer(inference, from, to, depth + 1);
                }
            }
            _ => {}
        }
        // tsc may find candidates here, and which is not known.
        for (parameter, candidates) in generics.iter().zip(&mut inference.candidates) {
            if self.types.erase(target, &[*parameter]) != target && !candidates.contains(&Type::ANY) {
                candidates.push(Type::ANY);
            }
        }
    }
}

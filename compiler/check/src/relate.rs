//! Whether a value of one type may stand for another. When in doubt, it may.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use crate::Checker;
use crate::function::CallSignature;
use crate::types::{Freshness, Type, TypeKind};

/// The object types that one question may compare, and how deeply.
const MAX_STEPS: u32 = 500;
const MAX_DEPTH: u32 = 8;

impl<'a> Checker<'a> {
    pub fn fits(&mut self, source: Type, target: Type) -> bool {
        let outer = std::mem::take(&mut self.relation_steps);
        let fits = self.relate(source, target, 0);
        self.relation_steps = outer;
        fits
    }

    fn relate(&mut self, source: Type, target: Type, depth: u32) -> bool {
        if source == target || source.is_silent() || matches!(target, Type::ANY | Type::UNKNOWN) {
            return true;
        }
        match (self.types.kind(source), self.types.kind(target)) {
            (TypeKind::Union(members), _) => members.iter().all(|&member| self.relate(member, target, depth)),
            (_, TypeKind::Union(members)) if members.contains(&source) => true,
            (TypeKind::Parameter(parameter), _) => {
                let constraint = self.constraint(parameter);
                // A test that the value is not null leaves a type parameter as it is.
                self.relate(constraint, target, depth)
                    || self.relate(Type::STRING, target, depth) && self.has_object(target)
            }
            (_, TypeKind::Union(members)) => {
                members.iter().any(|&member| self.relate(source, member, depth)) || self.may_split(source, target)
            }
            (TypeKind::Literal(from), TypeKind::Literal(to)) => {
                from.value == to.value || to.fresh && self.same_primitive(source, target)
            }
            (TypeKind::Vague(_), TypeKind::Literal(_)) | (_, TypeKind::Vague(_)) => self.same_primitive(source, target),
            (_, TypeKind::Literal(to)) => {
                source == Type::NUMBER && to.enumeration.is_some() && self.same_primitive(source, target)
            }
            _ if target == Type::OBJECT => self.types.is_object(source),
            _ if target == Type::VOID => source == Type::UNDEFINED,
            (_, TypeKind::Keyword(_) | TypeKind::Parameter(_)) => self.types.primitive(source) == Some(target),
            _ if source.is_nullish() || source == Type::UNKNOWN => false,
            _ => self.relate_once(source, target, depth),
        }
    }

    fn has_object(&self, ty: Type) -> bool {
        !self.types.objects(ty).is_empty()
    }

    fn same_primitive(&self, first: Type, second: Type) -> bool {
        self.types.primitive(first) == self.types.primitive(second)
    }

    /// `{ kind: "a" | "b" }` fits `{ kind: "a" } | { kind: "b" }`, though it fits neither member.
    fn may_split(&mut self, source: Type, target: Type) -> bool {
        let parts: Vec<Type> = match self.types.kind(source) {
            TypeKind::Tuple(elements, _) => elements.to_vec(),
            _ => self.properties(source).into_iter().map(|(_, ty, _)| ty).collect(),
        };
        let is_discriminant = |part: Type| {
            self.types.is_union(part) && self.types.members(part).into_iter().any(|member| self.types.is_unit(member))
        };
        self.types.objects(target).len() > 1 && parts.into_iter().any(is_discriminant)
    }

    /// Recursive types fit if nothing but the recursion stands against it.
    fn relate_once(&mut self, source: Type, target: Type, depth: u32) -> bool {
        if let Some(&known) = self.relations.get(&(source, target)) {
            return known;
        }
        self.relation_steps += 1;
        if self.relation_steps > MAX_STEPS || depth > MAX_DEPTH {
            return true;
        }
        self.relations.insert((source, target), true);
        let fits = self.relate_objects(source, target, depth + 1);
        self.relations.insert((source, target), fits);
        fits
    }

    fn relate_objects(&mut self, source: Type, target: Type, depth: u32) -> bool {
        let pairwise = |from: &[Type], to: &[Type], this: &mut Self| {
            from.len() == to.len() && from.iter().zip(to).all(|(&from, &to)| this.relate(from, to, depth))
        };
        match (self.types.kind(source), self.types.kind(target)) {
            (_, TypeKind::Tuple(_, Freshness::Fresh)) => return true,
            (TypeKind::Tuple(from, _), TypeKind::Tuple(to, _)) => return pairwise(&from, &to, self),
            (_, TypeKind::Tuple(..)) => return self.is_open(source),
            (TypeKind::Tuple(from, _), TypeKind::Object(structure, to)) if self.is_sequence(structure) => {
                return from.iter().all(|&element| self.relate(element, to[0], depth));
            }
            (TypeKind::Object(first, from), TypeKind::Object(second, to)) if first == second => {
                if pairwise(&from, &to, self) {
                    return true;
                } else if self.is_sequence(first) {
                    return false;
                }
            }
            _ => {}
        }
        if self.derives_plainly(source, target) {
            return true;
        }
        let properties_fit = self.properties(target).into_iter().all(|(name, wanted, optional)| {
            match self.declared_property(source, name) {
                Some(found) => self.relate(found.ty, wanted, depth),
                None => optional || self.property(source, name).is_some(),
            }
        });
        properties_fit && self.relate_index(source, target, depth) && self.relate_calls(source, target, depth)
    }

    pub fn is_sequence(&self, structure: crate::structure::StructureId) -> bool {
        let structure = &self.structures[structure];
        structure.file == self.modules.library && matches!(structure.name, Some("Array" | "ReadonlyArray" | "Iterable"))
    }

    fn derives_plainly(&mut self, source: Type, target: Type) -> bool {
        let TypeKind::Object(structure, arguments) = self.types.kind(source) else { return false };
        arguments.is_empty() && self.members(structure).ancestors.contains(&target)
    }

    /// Every property by name, with its type and whether it is optional.
    pub fn properties(&mut self, ty: Type) -> Vec<(&'a str, Type, bool)> {
        if let TypeKind::Record(all, _) = self.types.kind(ty) {
            return all.iter().map(|&(name, ty)| (name, ty, false)).collect();
        }
        let views = self.views(ty);
        let names = views.iter().flat_map(|view| view.members.properties.keys());
        names.filter_map(|&name| self.declared_property(ty, name).map(|it| (name, it.ty, it.optional))).collect()
    }

    fn relate_index(&mut self, source: Type, target: Type, depth: u32) -> bool {
        match (self.types.kind(source), self.index(target, Type::STRING)) {
            (TypeKind::Record(all, Freshness::Fresh), Some(wanted)) => {
                all.iter().all(|each| self.relate(each.1, wanted, depth))
            }
            _ => true,
        }
    }

    fn relate_calls(&mut self, source: Type, target: Type, depth: u32) -> bool {
        match (&self.signatures(source, false)[..], &self.signatures(target, false)[..]) {
            ([], [_, ..]) => self.is_open(source),
            ([from], [to]) => self.relate_signatures(from, to, depth),
            _ => true,
        }
    }

    /// Parameters are compared both ways, as tsc does for methods.
    fn relate_signatures(&mut self, from: &CallSignature, to: &CallSignature, depth: u32) -> bool {
        let [from, to] = [from, to].map(|each| self.specialize(each, &vec![Type::ANY; each.generics.len()]));
        let (given, wanted) = (self.force(from.result), self.force(to.result));
        let mut pairs = from.parameters.iter().zip(&to.parameters);
        (to.rest.is_some() || self.required(&from) <= to.parameters.len())
            && pairs.all(|(&first, &second)| self.may_overlap(first, second, depth))
            && (wanted == Type::VOID || self.relate(given, wanted, depth))
    }

    fn may_overlap(&mut self, first: Type, second: Type, depth: u32) -> bool {
        let [first, second] = [first, second].map(|ty| self.types.filter(ty, |member| member != Type::UNDEFINED));
        self.relate(first, second, depth) || self.relate(second, first, depth)
    }

    /// Whether `===` on the two types could hold.
    pub fn comparable(&mut self, first: Type, second: Type) -> bool {
        if first.is_silent() || second.is_silent() {
            return true;
        }
        let (firsts, seconds) = (self.types.members(first), self.types.members(second));
        let is_generic = |this: &Self, ty| matches!(this.types.kind(ty), TypeKind::Parameter(_));
        firsts.iter().any(|&first| {
            seconds.iter().any(|&second| match (self.types.value(first), self.types.value(second)) {
                (Some(first), Some(second)) => first == second,
                _ if is_generic(self, first) || is_generic(self, second) => true,
                _ if self.types.is_object(first) && self.types.is_object(second) => true,
                _ => self.fits(first, second) || self.fits(second, first),
            })
        })
    }

    /// Checks an expression against the type that its place demands.
    pub fn expect(&mut self, expression: &'a Expression<'a>, target: Type, blame: Span) -> Type {
        let source = self.expression(expression, Some(target));
        if self.require(expression, source, target, blame) { source } else { Type::ANY }
    }

    /// Reports a value that does not fit, at the part of a literal that is at fault if there is one.
    pub fn require(&mut self, expression: &'a Expression<'a>, source: Type, target: Type, blame: Span) -> bool {
        let parts_fit = match (expression, self.types.kind(source), &self.types.objects(target)[..]) {
            (Expression::ObjectExpression(it), TypeKind::Record(..), &[only]) => {
                self.require_properties(it, source, only)
            }
            (Expression::ArrayExpression(it), TypeKind::Tuple(elements, _), &[only]) => {
                let mut parts = it.elements.iter().zip(elements.iter()).enumerate();
                parts.all(|(index, (element, &given))| {
                    let wanted = self.property(only, &index.to_string()).map_or(Type::ANY, |found| found.ty);
                    element.as_expression().is_none_or(|it| self.require(it, given, wanted, it.span()))
                })
            }
            _ => true,
        };
        parts_fit && self.require_type(source, target, blame)
    }

    fn require_properties(&mut self, literal: &'a ObjectExpression<'a>, source: Type, target: Type) -> bool {
        let is_closed = matches!(self.types.kind(target), TypeKind::Object(..)) && !self.properties(target).is_empty();
        literal.properties.iter().filter_map(ObjectPropertyKind::as_property).all(|property| {
            let Some(name) = self.key(&property.key) else { return true };
            let given = self.declared_property(source, name).map_or(Type::ANY, |found| found.ty);
            match self.property(target, name) {
                Some(wanted) => self.require(&property.value, given, wanted.ty, property.key.span()),
                None if is_closed => {
                    self.no_such_property(property.key.span(), target, name);
                    false
                }
                None => true,
            }
        })
    }

    pub fn require_type(&mut self, source: Type, target: Type, blame: Span) -> bool {
        let fits = self.fits(source, target);
        if !fits {
            let message = format!("`{}` is not assignable to `{}`", self.describe(source), self.describe(target));
            self.error(blame, message);
        }
        fits
    }
}

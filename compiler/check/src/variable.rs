//! Declarations of variables, and the types of names used as values.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use crate::Checker;
use crate::bind::{SymbolDeclaration, SymbolRef};
use crate::flow::{Path, PathId};
use crate::structure::StructureSyntax;
use crate::types::{Freshness, LiteralValue, Type, TypeKind};

impl<'a> Checker<'a> {
    /// A variable without an annotation is `any` until its declaration has been checked.
    pub fn declared_type(&mut self, symbol: SymbolRef) -> Type {
        if let Some(&known) = self.values.get(&symbol) {
            return known;
        }
        let Some(origin) = self.modules.origin(symbol) else { return Type::ANY };
        if origin != symbol {
            return self.declared_type(origin);
        }
        let is_value = |declared: &&SymbolDeclaration| {
            !matches!(declared, SymbolDeclaration::Interface(_) | SymbolDeclaration::Alias(_))
        };
        let declarations: Vec<SymbolDeclaration> =
            self.modules.declarations(symbol).iter().filter(is_value).copied().collect();
        self.values.insert(symbol, Type::ANY);
        let ty = self.demand(symbol.file, |this| match declarations[..] {
            [SymbolDeclaration::Variable(it)] => this.annotation(&it.type_annotation).unwrap_or(Type::ANY),
            [SymbolDeclaration::Function(it)] => {
                let signature = this.deferred_signature(it, (Type::ANY, Type::ANY));
                this.function_type(it.span, vec![signature])
            }
            [SymbolDeclaration::Class(it)] if this.named_type(symbol) != Type::ANY => {
                let name = this.allocator.alloc_str(&format!("typeof {}", this.modules.name(symbol)));
                this.object_type(Some(name), it.span, &None, StructureSyntax::Constructor(it))
            }
            [SymbolDeclaration::Enum(it)] => this.enum_object(symbol, it),
            [SymbolDeclaration::Function(first), ..] => this.overloads(first.span, &declarations),
            _ => Type::ANY,
        });
        self.values.insert(symbol, ty.unwrap_or(Type::ANY));
        ty.unwrap_or(Type::ANY)
    }

    fn overloads(&mut self, span: Span, declarations: &[SymbolDeclaration<'a>]) -> Type {
        let mut signatures = Vec::new();
        for declared in declarations {
            let SymbolDeclaration::Function(function) = declared else { return Type::ANY };
            let signature = self.deferred_signature(function, (Type::ANY, Type::ANY));
            signatures.extend(function.body.is_none().then_some(signature));
        }
        self.function_type(span, signatures)
    }

    pub fn variables(&mut self, declaration: &'a VariableDeclaration<'a>) {
        for declarator in &declaration.declarations {
            match (self.annotation(&declarator.type_annotation), &declarator.init) {
                (None, None) => self.bind_pattern(&declarator.id, Type::ANY, None, false),
                (None, Some(value)) => self.infer_variable(&declarator.id, value, declaration.kind.is_const()),
                (Some(declared), value) => {
                    let value = value.as_ref().map(|value| self.expect(value, declared, declarator.id.span()));
                    let Some(name) = declarator.id.get_binding_identifier() else {
                        self.bind_pattern(&declarator.id, Type::ANY, None, false);
                        continue;
                    };
                    let narrowed = value.and_then(|value| self.narrow_by_assignment(declared, value));
                    let place = self.define(name, declared, narrowed);
                    let is_exempt = declarator.definite || declaration.declare || declaration.kind.is_var();
                    if value.is_none() && !is_exempt && !self.fits(Type::UNDEFINED, declared) {
                        self.mark_unassigned(place);
                    }
                }
            }
        }
    }

    fn infer_variable(&mut self, pattern: &'a BindingPattern<'a>, value: &'a Expression<'a>, is_const: bool) {
        let Some(name) = pattern.get_binding_identifier() else {
            let ty = self.expression(value, Some(Type::ANY));
            let ty = self.require_present(ty, value.span());
            let source = self.place(value);
            return self.bind_pattern(pattern, ty, source, is_const);
        };
        if !is_const {
            let ty = self.expression(value, None);
            // The type of `let x = null` or `let x = []` evolves with what is put in.
            let declared = if ty.is_nullish() { Type::ANY } else { self.widen(ty) };
            let narrowed = self.types.is_unit(ty).then(|| self.narrow_by_assignment(declared, ty)).flatten();
            let is_mixed = narrowed.is_none() && declared != ty && self.types.is_union(declared);
            let has_boolean = self.types.members(declared).contains(&Type::TRUE);
            self.define(name, declared, if is_mixed && has_boolean { Some(Type::ANY) } else { narrowed });
            return;
        }
        let (before, assignments) = (self.frame.flow.clone(), self.frame.assignments.len());
        let (branches, alias) = self.aliased_condition(value, None);
        let ty = self.rejoin(branches, &before, assignments);
        let ty = if ty == Type::NEVER { Type::ANY } else { self.widen_objects(ty) };
        let place = self.define(name, ty, None);
        match self.place(value) {
            Some(source) if self.places.parent(source).is_some() => self.note_copy(place, source),
            _ => {}
        }
        if alias.narrows() {
            self.conditions.aliases.insert(place, alias);
        }
    }

    fn note_copy(&mut self, copy: PathId, source: PathId) {
        if self.places.parent(source).is_some_and(|parent| self.is_stable(parent)) {
            self.conditions.copies.insert(copy, source);
        }
    }

    pub fn define(&mut self, name: &BindingIdentifier, declared: Type, narrowed: Option<Type>) -> PathId {
        let symbol = self.modules.binding(self.file, name);
        let is_variable = |declared: &&SymbolDeclaration| matches!(declared, SymbolDeclaration::Variable(_));
        let is_redeclared = self.modules.declarations(symbol).iter().filter(is_variable).nth(1).is_some();
        self.values.insert(symbol, if is_redeclared { Type::ANY } else { declared });
        let place = self.variable_place(symbol);
        self.introduce(place, narrowed);
        place
    }

    /// Gives the variables of a pattern their types. `source` is the place that it takes apart, if any.
    pub fn bind_pattern(&mut self, pattern: &'a BindingPattern<'a>, ty: Type, source: Option<PathId>, is_const: bool) {
        // The parts of a union narrow each other, which is not modelled.
        let whole = if self.types.is_union(ty) { Type::ANY } else { ty };
        let rest = match pattern {
            BindingPattern::BindingIdentifier(name) => {
                let declared = if is_const && ty != Type::NEVER { self.widen_objects(ty) } else { self.widen(ty) };
                let is_narrowed = declared != ty && self.types.is_union(declared);
                let place = self.define(name, declared, is_narrowed.then_some(Type::ANY));
                return source.into_iter().filter(|_| is_const).for_each(|source| self.note_copy(place, source));
            }
            BindingPattern::AssignmentPattern(it) => {
                let default = self.expression(&it.right, Some(ty));
                let given = self.types.filter(ty, |member| member != Type::UNDEFINED);
                let ty = if self.fits(default, given) && given != Type::UNKNOWN { given } else { Type::ANY };
                return self.bind_pattern(&it.left, ty, None, false);
            }
            BindingPattern::ObjectPattern(it) => {
                for property in &it.properties {
                    let (part, place) = match self.key(&property.key) {
                        Some(name) => self.part(whole, source, name, Some(property.key.span())),
                        None => (Type::ANY, None),
                    };
                    self.bind_pattern(&property.value, part, place, is_const);
                }
                &it.rest
            }
            BindingPattern::ArrayPattern(it) => {
                for (index, element) in it.elements.iter().enumerate() {
                    let Some(element) = element else { continue };
                    let (part, place) = match self.types.kind(whole) {
                        TypeKind::Tuple(all, Freshness::Fresh) => {
                            (all.get(index).map_or(Type::ANY, |&ty| self.soften(ty)), None)
                        }
                        _ => self.part(whole, source, self.allocator.alloc_str(&index.to_string()), None),
                    };
                    self.bind_pattern(element, part, place, is_const);
                }
                &it.rest
            }
        };
        rest.iter().for_each(|rest| self.bind_pattern(&rest.argument, Type::ANY, None, false));
    }

    /// One property that a pattern takes. Its absence is reported at `blame`.
    fn part(
        &mut self,
        whole: Type,
        source: Option<PathId>,
        name: &'a str,
        blame: Option<Span>,
    ) -> (Type, Option<PathId>) {
        let key = self.types.literal(LiteralValue::String(name), false);
        let place = source.map(|source| self.places.place(Path::Property(source, name)));
        let ty = match (self.lookup(whole, key), blame) {
            (Ok(found), _) => place.map_or(found.ty, |place| self.refine(place, found.ty)),
            (Err(_), Some(span)) if matches!(self.types.kind(whole), TypeKind::Object(..)) => {
                self.no_such_property(span, whole, name)
            }
            (Err(_), _) => Type::ANY,
        };
        (ty, place)
    }
}

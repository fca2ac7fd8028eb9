//! Reading and writing properties and variables.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use crate::Checker;
use crate::flow::{Path, PathId};
use crate::structure::PropertyType;
use crate::types::{LiteralValue, Type, TypeKind};

/// The left side of an assignment.
struct Assignee {
    place: Option<PathId>,
    declared: Type,
    /// It takes whatever is assigned.
    unchecked: bool,
}

impl<'a> Checker<'a> {
    pub fn read_variable(&mut self, name: &IdentifierReference) -> Type {
        let Some(symbol) = self.modules.lookup(self.file, name) else {
            return if name.name == "undefined" { Type::UNDEFINED } else { Type::ANY };
        };
        let place = self.variable_place(symbol);
        self.require_assigned(place, name.span);
        self.type_of(place)
    }

    fn require_assigned(&mut self, place: PathId, span: Span) {
        if let Ok(index) = self.frame.flow.unassigned.binary_search(&place) {
            self.frame.flow.unassigned.remove(index);
            self.error(span, format!("`{}` is used before it is assigned", self.modules.text(self.file, span)));
        }
    }

    /// The property of `owner` that a key of this type selects; `Err` has a member of `owner` that lacks it.
    pub fn lookup(&mut self, owner: Type, key: Type) -> Result<PropertyType<Type>, Type> {
        let owner = self.bound(owner);
        let owner = self.widen_owner(owner);
        let name = self.types.value(key).and_then(|value| self.key_of_value(value));
        let mut all = PropertyType::new(if owner == Type::NEVER { Type::ANY } else { Type::NEVER });
        for member in self.types.members(owner) {
            let found = match name {
                Some(name) => self.property(member, name).ok_or(member)?,
                // Literal keys may select declared properties, or some elements of a tuple.
                None if key == Type::NUMBER || key == Type::STRING => {
                    PropertyType::new(self.index(member, key).unwrap_or(Type::ANY))
                }
                None => PropertyType::new(match (self.types.kind(member), self.types.primitive(key)) {
                    (TypeKind::Object(structure, arguments), Some(Type::NUMBER)) if self.is_sequence(structure) => {
                        arguments[0]
                    }
                    _ => Type::ANY,
                }),
            };
            all.ty = self.types.union([all.ty, found.ty]);
            all.readonly |= found.readonly;
            all.has_setter |= found.has_setter;
        }
        Ok(all)
    }

    /// A literal whose property is read at once is widened first.
    fn widen_owner(&mut self, owner: Type) -> Type {
        let owner = self.unless_normalized(owner);
        self.map(owner, |this, member| match this.types.kind(member) {
            TypeKind::Record(..) => this.widen_objects(member),
            _ => member,
        })
    }

    pub fn no_such_property(&mut self, span: Span, owner: Type, name: &str) -> Type {
        let message = format!("`{}` has no property `{name}`", self.describe(owner));
        self.error(span, message)
    }

    pub fn chain(&mut self, chain: &'a ChainExpression<'a>, expected: Option<Type>) -> Type {
        let (before, assignments) = (self.frame.flow.narrowed.clone(), self.frame.assignments.len());
        let mut stops = false;
        let ty = match &chain.expression {
            ChainElement::CallExpression(it) => self.call(it, expected, &mut stops),
            ChainElement::TSNonNullExpression(it) => {
                let ty = self.link(&it.expression, false, &mut false);
                self.present(ty)
            }
            other => self.read_member(other.to_member_expression(), &mut stops),
        };
        self.frame.flow.narrowed = before;
        for (place, _) in self.frame.assignments.split_off(assignments) {
            self.overwrite(place, Some(Type::ANY));
        }
        if stops { self.types.union([ty, Type::UNDEFINED]) } else { ty }
    }

    /// The operand of a call or of a property access. `stops` is set if a `?.` may cut the chain short.
    pub fn link(&mut self, operand: &'a Expression<'a>, optional: bool, stops: &mut bool) -> Type {
        let ty = match operand {
            Expression::ThisExpression(_) => {
                let place = self.places.place(Path::This);
                self.type_of(place)
            }
            Expression::Super(_) => self.frame.base,
            Expression::CallExpression(it) => self.call(it, None, stops),
            Expression::TSNonNullExpression(it) if !it.expression.is_identifier_reference() => {
                let ty = self.link(&it.expression, false, stops);
                self.present(ty)
            }
            _ if let Some(member) = operand.as_member_expression() => self.read_member(member, stops),
            _ => self.expression(operand, None),
        };
        if !optional {
            return ty;
        }
        let present = self.present(ty);
        *stops |= present != ty;
        self.place(operand).into_iter().for_each(|place| self.set_type(place, present));
        present
    }

    fn member(&mut self, member: &'a MemberExpression<'a>, stops: &mut bool) -> PropertyType<Type> {
        let written = self.link(member.object(), member.optional(), stops);
        let owner = self.require_present(written, member.object().span());
        if owner != written {
            self.place(member.object()).into_iter().for_each(|place| self.set_type(place, Type::ANY));
        }
        let (name, span) = match member {
            MemberExpression::StaticMemberExpression(it) => (it.property.name.as_str(), it.property.span),
            MemberExpression::PrivateFieldExpression(it) => {
                (self.modules.text(self.file, it.field.span), it.field.span)
            }
            MemberExpression::ComputedMemberExpression(it) => {
                let key = self.expression(&it.expression, None);
                if !owner.is_silent() && key != Type::UNKNOWN {
                    self.require_present(key, it.expression.span());
                }
                return self.lookup(owner, key).unwrap_or(PropertyType::new(Type::ANY));
            }
        };
        let key = self.types.literal(LiteralValue::String(name), false);
        self.lookup(owner, key).unwrap_or_else(|lacking| PropertyType::new(self.no_such_property(span, lacking, name)))
    }

    pub fn read_member(&mut self, member: &'a MemberExpression<'a>, stops: &mut bool) -> Type {
        let declared = self.member(member, stops).ty;
        self.member_place(member).map_or(declared, |place| self.refine(place, declared))
    }

    fn target(&mut self, target: &'a SimpleAssignmentTarget<'a>) -> Assignee {
        let (declared, readonly, unchecked) = match target {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(name) => match self.modules.lookup(self.file, name) {
                Some(symbol) => (self.declared_type(symbol), self.modules.flags(symbol).is_const_variable(), false),
                None => (Type::ANY, false, true),
            },
            _ if let Some(member) = target.as_member_expression() => {
                let found = self.member(member, &mut false);
                (found.ty, found.readonly && !self.frame.is_constructor, found.has_setter)
            }
            _ => {
                let place = self.target_place(target);
                place.into_iter().for_each(|place| self.frame.flow.unassigned.retain(|&each| each != place));
                let inner = target.get_expression().map_or(Type::ANY, |inner| self.expression(inner, None));
                (if self.types.is_union(inner) { Type::ANY } else { inner }, false, true)
            }
        };
        if readonly {
            self.error(
                target.span(),
                format!("`{}` cannot be assigned: it is read-only", self.modules.text(self.file, target.span())),
            );
        }
        let unchecked = unchecked || readonly;
        Assignee { place: self.target_place(target), declared: if unchecked { Type::ANY } else { declared }, unchecked }
    }

    fn store(&mut self, target: &Assignee, value: Type) {
        let narrowed =
            if target.unchecked { Some(Type::ANY) } else { self.narrow_by_assignment(target.declared, value) };
        target.place.into_iter().for_each(|place| self.overwrite(place, narrowed));
    }

    /// The value that a compound assignment starts from.
    fn current(&mut self, target: &Assignee, span: Span) -> Type {
        let Some(place) = target.place else { return target.declared };
        self.require_assigned(place, span);
        self.refine(place, target.declared)
    }

    /// Stores the result of arithmetic, which tsc lets into a variable of a literal type.
    fn store_computed(&mut self, target: &Assignee, value: Type, span: Span) {
        let wide = self.without_literals(target.declared);
        let fits = self.require_type(value, wide, span);
        self.store(target, if fits && wide == target.declared { value } else { Type::ANY });
    }

    pub fn update(&mut self, update: &'a UpdateExpression<'a>) -> Type {
        let target = self.target(&update.argument);
        let current = self.current(&target, update.argument.span());
        let value = if self.require_number(current, update.argument.span()) && self.fits(Type::NUMBER, target.declared)
        {
            Type::NUMBER
        } else {
            Type::ANY
        };
        self.store_computed(&target, value, update.span);
        Type::NUMBER
    }

    pub fn assignment(&mut self, assignment: &'a AssignmentExpression<'a>) -> Type {
        let AssignmentExpression { operator, left, right, .. } = assignment;
        let Some(simple) = left.as_simple_assignment_target() else {
            let ty = self.expression(right, Some(Type::ANY));
            self.assign_unknown(left);
            return ty;
        };
        let (target, span) = (self.target(simple), left.span());
        if let Some(operator) = operator.to_binary_operator() {
            let types = [self.current(&target, span), self.expression(right, None)];
            let value = self.binary_type(operator, [span, right.span()], types);
            self.store_computed(&target, value, span);
            return value;
        }
        let Some(operator) = operator.to_logical_operator() else { return self.assign(&target, right, span) };
        let current = self.current(&target, span);
        let branches = self.split_place(target.place, operator);
        let (assigns, skips) =
            if operator == LogicalOperator::Or { (branches.no, branches.yes) } else { (branches.yes, branches.no) };
        self.frame.flow = assigns;
        let value = self.assign(&target, right, span);
        self.join_into_flow(skips);
        self.logical_type(operator, current, value)
    }

    fn assign(&mut self, target: &Assignee, right: &'a Expression<'a>, span: Span) -> Type {
        if matches!(right, Expression::BinaryExpression(it) if it.operator.is_arithmetic() || it.operator.is_bitshift())
        {
            let value = self.expression(right, None);
            self.store_computed(target, value, span);
            return value;
        }
        let value = self.expect(right, target.declared, span);
        self.store(target, value);
        value
    }

    /// Assigns `any` to each part of a target.
    pub fn assign_unknown(&mut self, target: &'a AssignmentTarget<'a>) {
        let mut parts = Vec::new();
        let rest = match target {
            AssignmentTarget::ArrayAssignmentTarget(it) => {
                parts.extend(it.elements.iter().flatten());
                &it.rest
            }
            AssignmentTarget::ObjectAssignmentTarget(it) => {
                for property in &it.properties {
                    match property {
                        AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => parts.push(&it.binding),
                        AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                            let place =
                                self.modules.lookup(self.file, &it.binding).map(|symbol| self.variable_place(symbol));
                            place.into_iter().for_each(|place| self.overwrite(place, Some(Type::ANY)));
                        }
                    }
                }
                &it.rest
            }
            _ => {
                let target = self.target(target.to_simple_assignment_target());
                return self.store(&target, Type::ANY);
            }
        };
        for part in parts {
            match part {
                AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => self.assign_unknown(&it.binding),
                _ => self.assign_unknown(part.to_assignment_target()),
            }
        }
        rest.iter().for_each(|rest| self.assign_unknown(&rest.target));
    }
}

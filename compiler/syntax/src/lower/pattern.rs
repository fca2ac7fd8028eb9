//! What declarations bind and assignments write.

use oxc_ast::ast::{self as js, AssignmentTarget, BindingPattern, Expression};
use oxc_span::GetSpan;

use super::Lowerer;
use super::scope::NameBinding;
use crate::JsString;
use crate::ast::*;

impl<'a> Lowerer<'a, '_> {
    pub(super) fn binding_pattern(&mut self, pattern: &'a BindingPattern<'a>) -> Pattern {
        match pattern {
            BindingPattern::BindingIdentifier(id) => Pattern::Place(match self.lookup(&id.name) {
                Some(NameBinding::NamespaceMember(object)) => self.member_place(id.span, object, &id.name),
                _ => self.variable_through_with(id).unwrap_or_else(|| Place::Var(self.declared(&id.name))),
            }),
            BindingPattern::AssignmentPattern(it) => self.binding_pattern(&it.left),
            BindingPattern::ArrayPattern(array) => Pattern::Array {
                elements: array.elements.iter().map(|it| it.as_ref().map(|it| self.binding_element(it))).collect(),
                rest: array.rest.as_ref().map(|rest| Box::new(self.binding_pattern(&rest.argument))),
            },
            BindingPattern::ObjectPattern(object) => Pattern::Object {
                properties: (object.properties.iter())
                    .map(|it| (self.key(&it.key), self.binding_element(&it.value)))
                    .collect(),
                rest: object.rest.as_ref().map(|rest| Box::new(self.binding_pattern(&rest.argument))),
            },
        }
    }

    fn binding_element(&mut self, element: &'a BindingPattern<'a>) -> Element {
        let pattern = self.binding_pattern(element);
        let default = if let BindingPattern::AssignmentPattern(it) = element { Some(&it.right) } else { None };
        self.with_default(pattern, default)
    }

    pub(super) fn with_default(&mut self, pattern: Pattern, default: Option<&'a Expression<'a>>) -> Element {
        Element { default: default.map(|default| self.assigned_value(&pattern, default)), pattern }
    }

    /// A value for `pattern`. An anonymous function takes the name of a plain variable.
    pub(super) fn assigned_value(&mut self, pattern: &Pattern, value: &'a Expression<'a>) -> Expr {
        let name = match pattern {
            Pattern::Place(Place::Var(var)) => Some(self.vars[*var].name.clone()),
            Pattern::Place(Place::GlobalLookup(name)) => Some(name.clone()),
            _ => None,
        };
        self.named_expr(value, || name.as_deref().map(JsString::from).unwrap_or_default())
    }

    /// `const { a, b: c } = namespace` is `const a = namespace.a, c = namespace.b`.
    pub(super) fn destructure_namespace(
        &mut self,
        declarator: &'a js::VariableDeclarator<'a>,
    ) -> Option<Vec<(Pattern, Option<Expr>)>> {
        let js::BindingPattern::ObjectPattern(pattern) = &declarator.id else { return None };
        let file = self.namespace(declarator.init.as_ref()?).filter(|_| pattern.rest.is_none())?;
        let name = |property: &'a js::BindingProperty<'a>| match &property.key {
            js::PropertyKey::StaticIdentifier(id) if !property.value.is_assignment_pattern() => Some(id),
            _ => None,
        };
        let names: Vec<_> = pattern.properties.iter().map(name).collect::<Option<_>>()?;
        let binding =
            |(property, id): (&'a js::BindingProperty<'a>, &'a oxc_allocator::Box<js::IdentifierName<'a>>)| {
                let value = self.read_export(id.span, file, id.name.as_str());
                (self.binding_pattern(&property.value), Some(self.at(property.span, value)))
            };
        Some(pattern.properties.iter().zip(names).map(binding).collect())
    }

    pub(super) fn assignment_pattern(&mut self, target: &'a AssignmentTarget<'a>) -> Pattern {
        match target {
            AssignmentTarget::ArrayAssignmentTarget(array) => Pattern::Array {
                elements: array.elements.iter().map(|it| it.as_ref().map(|it| self.assignment_element(it))).collect(),
                rest: array.rest.as_ref().map(|rest| Box::new(self.assignment_pattern(&rest.target))),
            },
            AssignmentTarget::ObjectAssignmentTarget(object) => Pattern::Object {
                properties: object.properties.iter().map(|it| self.assignment_property(it)).collect(),
                rest: object.rest.as_ref().map(|rest| Box::new(self.assignment_pattern(&rest.target))),
            },
            _ => Pattern::Place(self.place(target.to_simple_assignment_target())),
        }
    }

    fn assignment_element(&mut self, element: &'a js::AssignmentTargetMaybeDefault<'a>) -> Element {
        let (target, default) = match element {
            js::AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => (&it.binding, Some(&it.init)),
            _ => (element.to_assignment_target(), None),
        };
        let pattern = self.assignment_pattern(target);
        self.with_default(pattern, default)
    }

    fn assignment_property(&mut self, property: &'a js::AssignmentTargetProperty<'a>) -> (Key, Element) {
        match property {
            js::AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                let key = self.named_key(&it.binding.name);
                let pattern = Pattern::Place(self.write_name(&it.binding));
                (key, self.with_default(pattern, it.init.as_ref()))
            }
            js::AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                (self.key(&it.name), self.assignment_element(&it.binding))
            }
        }
    }

    pub(super) fn place(&mut self, target: &'a js::SimpleAssignmentTarget<'a>) -> Place {
        let member = match (target, target.get_expression().map(Expression::get_inner_expression)) {
            (js::SimpleAssignmentTarget::AssignmentTargetIdentifier(id), _) | (_, Some(Expression::Identifier(id))) => {
                return self.write_name(id);
            }
            (_, Some(asserted)) => asserted.as_member_expression(),
            (_, None) => target.as_member_expression(),
        };
        let problem = match member {
            Some(member) if self.is_host_object(member.object()) => {
                let what = self.text(target.span(), "a change to a module of Node");
                let stop = self.helper(target.span(), "$stop", [what]).kind;
                return self.placeholder_place(target.span(), stop);
            }
            Some(member) if member.object().is_super() => return Place::Super(self.member_key(member)),
            Some(member) => {
                let (object, key) = self.changed_member(member);
                if matches!(&object.kind, ExprKind::Global(name) | ExprKind::GlobalLookup(name) if &**name == "process")
                {
                    let position = self.place_of(member.span());
                    self.process_stores.extend(member.static_property_name().map(|name| (name, position)));
                }
                return Place::Member(object, key);
            }
            None => "cannot assign to this expression",
        };
        let placeholder = self.error(target.span(), problem.into());
        self.placeholder_place(target.span(), placeholder)
    }
}

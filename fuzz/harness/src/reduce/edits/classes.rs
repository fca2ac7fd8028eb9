//! Edits of classes.

use std::sync::Arc;

use playc_syntax::ast::*;

use super::calls::argument_for;
use super::tree::{expr, literal, returned_value};
use super::{EditChoice, TreeWalk};

pub(super) fn drop_members(program: &mut Program, choice: &mut EditChoice) {
    program.each_class(|class| {
        choice.thin(&mut class.members, 0);
        choice.clear(&mut class.constructor);
        choice.clear(&mut class.parent);
        if let (None, Some(constructor)) = (&class.parent, &mut class.constructor) {
            let is_super_call = |each: &Expr| matches!(each.kind, ExprKind::SuperCall(_));
            let body = &mut Arc::make_mut(constructor).body.body;
            body.substitute(|each| is_super_call(each).then(|| literal(Literal::Undefined)));
        }
    });
}

/// Drops the class declarations that are `eligible` and chosen, and returns them.
fn take_classes(
    program: &mut Program,
    choice: &mut EditChoice,
    eligible: fn(&Class) -> bool,
) -> Vec<(VarId, Arc<Class>)> {
    let mut taken = Vec::new();
    program.each_list(|stmts| {
        stmts.retain(|stmt| match &stmt.kind {
            StmtKind::Class(var, class) if eligible(class) && choice.takes() => {
                taken.push((*var, class.clone()));
                false
            }
            _ => true,
        });
    });
    taken
}

/// A class gives its members, and its uses, to its parent.
pub(super) fn merge_into_parents(program: &mut Program, choice: &mut EditChoice) {
    for (var, child) in take_classes(program, choice, |class| class.parent.is_some()).into_iter().rev() {
        program.each_list(|stmts| {
            for stmt in stmts {
                if let StmtKind::Class(name, parent) = &mut stmt.kind
                    && child.parent == Some(expr(ExprKind::Var(*name)))
                {
                    Arc::make_mut(parent).members.extend(child.members.iter().cloned());
                }
            }
        });
        program.substitute(|each| child.parent.clone().filter(|_| each.kind == ExprKind::Var(var)));
    }
}

/// Each `new` of a class becomes an object literal.
pub(super) fn use_literals(program: &mut Program, choice: &mut EditChoice) {
    for (var, class) in take_classes(program, choice, |class| class.parent.is_none()) {
        program.each_expr(|each| {
            if let ExprKind::New(callee, arguments) = &each.kind
                && callee.kind == ExprKind::Var(var)
            {
                each.kind = ExprKind::Object(instance(&class, arguments));
            }
        });
    }
}

fn instance(class: &Class, arguments: &[Argument]) -> Vec<Property> {
    let mut properties: Vec<_> = class.members.iter().filter(|member| !member.is_static).filter_map(property).collect();
    let Some(constructor) = &class.constructor else { return properties };
    for stmt in &constructor.body.body {
        if let StmtKind::Expr(Expr { kind: ExprKind::Assign(target, value), .. }) = &stmt.kind
            && let Pattern::Place(Place::Member(_, key)) = &**target
        {
            let mut value = (**value).clone();
            value.substitute(|read| argument_for(read, constructor, arguments));
            properties.push(Property::Value(key.clone(), value));
        }
    }
    properties
}

fn property(member: &Member) -> Option<Property> {
    Some(match member.kind.clone() {
        MemberKind::Field(key, Some(initializer)) => Property::Value(key, returned_value(&initializer)?.clone()),
        MemberKind::Method(key, function) => Property::Value(key, expr(ExprKind::Function(function))),
        MemberKind::Getter(key, function) => Property::Getter(key, function),
        MemberKind::Setter(key, function) => Property::Setter(key, function),
        _ => return None,
    })
}

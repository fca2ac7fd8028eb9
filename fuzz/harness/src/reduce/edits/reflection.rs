//! Edits that say the same, or nearly, without reflection.

use playc_syntax::ast::*;
use playc_syntax::visit::{VisitMut, mutable};

use super::tree::{declare, expr, global_name, member, returned_value, variable};
use super::{EditChoice, TreeNode, TreeWalk};

/// `Reflect.get(a, b)` becomes `a[b]`, and so on.
pub(super) fn use_operators(program: &mut Program, choice: &mut EditChoice) {
    program.each_expr(|each| {
        let plain = as_operator(each).map(expr);
        choice.replace(each, plain);
    });
}

/// `arguments[0]` becomes the first parameter, which is added if there is none.
pub(super) fn use_parameters(program: &mut Program, choice: &mut EditChoice) {
    let Program { body, vars, .. } = program;
    body.body.walk(|node| {
        let TreeNode::Function(Function { arguments: Some(arguments), parameters, body, .. }) = node else { return };
        body.body.substitute(|each| {
            let ExprKind::Member { object, key: Key::Computed(index), .. } = &each.kind else { return None };
            let ExprKind::Literal(Literal::Number(index)) = index.kind else { return None };
            let index = index as usize;
            if object.kind != ExprKind::Var(*arguments) || index > parameters.len() || !choice.takes() {
                return None;
            }
            if index == parameters.len() {
                let var = vars.push(Var { name: format!("argument{index}").into(), ..vars[*arguments].clone() });
                parameters.push(Element { pattern: Pattern::Place(Place::Var(var)), default: None });
            }
            Some(expr(ExprKind::Var(variable(&parameters[index].pattern)?)))
        });
    });
}

fn as_operator(call: &Expr) -> Option<ExprKind> {
    let ExprKind::Call { callee, arguments, .. } = &call.kind else { return None };
    let ExprKind::Member { object: owner, key: Key::Named(name), .. } = &callee.kind else { return None };
    global_name(owner).filter(|&owner| matches!(owner, "Object" | "Reflect"))?;
    let operands: Vec<_> = arguments.iter().map(|argument| argument.value.clone()).collect();
    let computed = |key: &Expr| Key::Computed(Box::new(key.clone()));
    let assign = |object: &Expr, key, value: &Expr| {
        let place = Place::Member(Box::new(object.clone()), computed(key));
        ExprKind::Assign(Box::new(Pattern::Place(place)), Box::new(value.clone()))
    };
    let listed = |list: &Expr| match &list.kind {
        ExprKind::Array(items) => Some(items.iter().flatten().cloned().collect()),
        _ => None,
    };
    Some(match (name.to_string().as_str(), &operands[..]) {
        ("get", [object, key, ..]) => member(object.clone(), computed(key)).kind,
        ("set", [object, key, value, ..]) => assign(object, key, value),
        ("has", [object, key]) => ExprKind::Binary(Box::new(key.clone()), vec![(BinaryOp::In, object.clone())]),
        ("defineProperty", [object, key, descriptor]) => assign(object, key, described_value(descriptor)?),
        ("create", [_, ..]) => ExprKind::Object(Vec::new()),
        ("construct", [class, list, ..]) => ExprKind::New(Box::new(class.clone()), listed(list)?),
        ("apply", [callee, _, list]) => {
            ExprKind::Call { callee: Box::new(callee.clone()), arguments: listed(list)?, optional: false }
        }
        _ => return None,
    })
}

/// A descriptor's `value`, or what its getter returns.
fn described_value(descriptor: &Expr) -> Option<&Expr> {
    let ExprKind::Object(properties) = &descriptor.kind else { return None };
    properties.iter().find_map(|property| match property {
        Property::Value(Key::Named(name), value) if name.is("value") => Some(value),
        Property::Value(Key::Named(name), Expr { kind: ExprKind::Function(getter), .. }) if name.is("get") => {
            returned_value(getter)
        }
        _ => None,
    })
}

/// A computed key becomes a name, a getter its value, and a literal takes in the properties of its `__proto__`.
pub(super) fn use_plain_members(program: &mut Program, choice: &mut EditChoice) {
    program.accept(&mut PlainMembers(choice));
}

struct PlainMembers<'a, 'b>(&'a mut EditChoice<'b>);

impl VisitMut for PlainMembers<'_, '_> {
    fn visit_key(&mut self, key: &mut Key) {
        if let Key::Computed(computed) = key
            && let ExprKind::Literal(Literal::String(name)) = &computed.kind
            && self.0.takes()
        {
            *key = Key::Named(name.clone());
        }
        mutable::walk_key(self, key);
    }

    fn visit_expr(&mut self, each: &mut Expr) {
        if let ExprKind::Object(properties) = &mut each.kind {
            let plain = |property| self.0.pick(as_data(&property)).unwrap_or_else(|| vec![property]);
            *properties = std::mem::take(properties).into_iter().flat_map(plain).collect();
        }
        mutable::walk_expr(self, each);
    }
}

fn as_data(property: &Property) -> Option<Vec<Property>> {
    match property {
        Property::Getter(key, getter) => Some(vec![Property::Value(key.clone(), returned_value(getter)?.clone())]),
        Property::Prototype(Expr { kind: ExprKind::Object(inherited), .. }) => Some(inherited.clone()),
        Property::Value(..) | Property::Setter(..) | Property::Spread(_) | Property::Prototype(_) => None,
    }
}

/// `globalThis.x = 1;` becomes `var x = 1;`, which the uses of `x` then mean.
pub(super) fn declare_globals(program: &mut Program, choice: &mut EditChoice) {
    let Program { body, vars, .. } = program;
    for each in &mut body.body {
        if let StmtKind::Expr(Expr { kind: ExprKind::Assign(target, value), .. }) = &each.kind
            && let Pattern::Place(Place::Member(owner, Key::Named(name))) = &**target
            && global_name(owner) == Some("globalThis")
            && choice.takes()
        {
            let name = name.to_string().into();
            let var = vars.push(Var { name, kind: VarKind::Var, owner: None, captured: true, reassigned: true });
            *each = declare(Keyword::Var, Pattern::Place(Place::Var(var)), (**value).clone());
        }
    }
}

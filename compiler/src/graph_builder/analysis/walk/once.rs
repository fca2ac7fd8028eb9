//! Functions that wrap a whole module. Since one runs once at most, its variables and functions can be as static as those
//! of the top level, in place of slots that every closure in it would copy.

use playc_syntax::ast::{Expr, ExprKind, Function};

use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "build":
    WRAPPER_CANNOT_RECURSE else "the function may call itself by its own name";
}

thresholds! {
    "build":
    /// With fewer variables, a function that is called where it stands is better off with variables that can stay local.
    WRAPPER_VARIABLES = 24, in 0..=24;
}

/// The function that this call runs, if nothing else can.
pub fn only_call(call: &Expr) -> Option<&Function> {
    let ExprKind::Call { callee, .. } = &call.kind else { return None };
    let function = match &callee.kind {
        ExprKind::Function(it) if it.body.vars.len() >= WRAPPER_VARIABLES.get() => it,
        _ => call.module_body()?,
    };
    (function.coroutine.is_none() && requires!(WRAPPER_CANNOT_RECURSE = function.own_name.is_none()))
        .then_some(function)
}

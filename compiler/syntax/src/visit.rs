//! Walks over the tree, in the order of the source.
//!
//! Each method of a visitor descends by default. One that is overridden calls its `walk_` function to go on
//! descending. The walks for [`VisitMut`] are in [`mutable`].

pub use mutable::VisitMut;
pub use shared::*;

/// Defines a visitor trait and its walks. `$open` gets at what an `Arc` holds.
macro_rules! visitor {
    ($(#[$doc:meta])* $Visit:ident $(<$a:lifetime>)?, $open:path $(, $mut:tt)?) => {
        use std::sync::Arc;

        use crate::ast::*;

        $(#[$doc])*
        pub trait $Visit $(<$a>)?: Sized {
            fn visit_block(&mut self, block: &$($a)? $($mut)? Block) {
                walk_block(self, block);
            }

            /// Every list of statements: that of a block, and that of a `case`.
            #[allow(clippy::ptr_arg, reason = "the mutable twin adds and removes statements")]
            fn visit_stmts(&mut self, stmts: &$($a)? $($mut)? Vec<Stmt>) {
                walk_stmts(self, stmts);
            }

            fn visit_stmt(&mut self, stmt: &$($a)? $($mut)? Stmt) {
                walk_stmt(self, stmt);
            }

            fn visit_expr(&mut self, expr: &$($a)? $($mut)? Expr) {
                walk_expr(self, expr);
            }

            fn visit_pattern(&mut self, pattern: &$($a)? $($mut)? Pattern) {
                walk_pattern(self, pattern);
            }

            fn visit_place(&mut self, place: &$($a)? $($mut)? Place) {
                walk_place(self, place);
            }

            fn visit_key(&mut self, key: &$($a)? $($mut)? Key) {
                walk_key(self, key);
            }

            fn visit_function(&mut self, function: &$($a)? $($mut)? Arc<Function>) {
                walk_function(self, function);
            }

            fn visit_class(&mut self, class: &$($a)? $($mut)? Arc<Class>) {
                walk_class(self, class);
            }

            /// A variable that an expression reads or a place writes. Lists of declared `vars` are not visited.
            fn visit_var(&mut self, _var: &$($a)? $($mut)? VarId) {}
        }

        pub fn walk_block<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, block: &$($a)? $($mut)? Block) {
            visitor.visit_stmts(&$($mut)? block.body);
        }

        pub fn walk_stmts<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, stmts: &$($a)? $($mut)? [Stmt]) {
            for stmt in stmts {
                visitor.visit_stmt(stmt);
            }
        }

        pub fn walk_stmt<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, stmt: &$($a)? $($mut)? Stmt) {
            match &$($mut)? stmt.kind {
                StmtKind::Expr(expr) | StmtKind::Throw(expr) => visitor.visit_expr(expr),
                StmtKind::Declare(declaration) => {
                    for (pattern, value) in &$($mut)? declaration.bindings {
                        visitor.visit_pattern(pattern);
                        walk_optional(visitor, value);
                    }
                }
                StmtKind::Function(_, function) => visitor.visit_function(function),
                StmtKind::Class(_, class) => visitor.visit_class(class),
                StmtKind::Block(block) => visitor.visit_block(block),
                StmtKind::If { arms, otherwise } => {
                    for (test, block) in arms {
                        visitor.visit_expr(test);
                        visitor.visit_block(block);
                    }
                    if let Some(block) = otherwise {
                        visitor.visit_block(block);
                    }
                }
                StmtKind::While(test, body) => {
                    visitor.visit_expr(test);
                    visitor.visit_block(body);
                }
                StmtKind::DoWhile(body, test) => {
                    visitor.visit_block(body);
                    visitor.visit_expr(test);
                }
                StmtKind::For(each) => {
                    if let Some(init) = &$($mut)? each.init {
                        visitor.visit_stmt(init);
                    }
                    walk_optional(visitor, &$($mut)? each.test);
                    walk_optional(visitor, &$($mut)? each.update);
                    visitor.visit_block(&$($mut)? each.body);
                }
                StmtKind::ForEach(each) => {
                    visitor.visit_pattern(&$($mut)? each.target);
                    visitor.visit_expr(&$($mut)? each.subject);
                    visitor.visit_block(&$($mut)? each.body);
                }
                StmtKind::Switch(switch) => {
                    visitor.visit_expr(&$($mut)? switch.subject);
                    for case in &$($mut)? switch.cases {
                        walk_optional(visitor, &$($mut)? case.test);
                        visitor.visit_stmts(&$($mut)? case.body);
                    }
                }
                StmtKind::Labeled(_, body) => visitor.visit_stmt(body),
                StmtKind::Break(_) | StmtKind::Continue(_) => {}
                StmtKind::Return(value) => walk_optional(visitor, value),
                StmtKind::Try(attempt) => {
                    visitor.visit_block(&$($mut)? attempt.body);
                    if let Some(catch) = &$($mut)? attempt.catch {
                        if let Some(parameter) = &$($mut)? catch.parameter {
                            visitor.visit_pattern(parameter);
                        }
                        visitor.visit_block(&$($mut)? catch.body);
                    }
                    if let Some(block) = &$($mut)? attempt.finally {
                        visitor.visit_block(block);
                    }
                }
            }
        }

        pub fn walk_expr<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, expr: &$($a)? $($mut)? Expr) {
            match &$($mut)? expr.kind {
                ExprKind::Literal(_)
                | ExprKind::TemplateStrings(_)
                | ExprKind::BigInt(_)
                | ExprKind::RegExp { .. }
                | ExprKind::Global(_)
                | ExprKind::GlobalLookup(_)
                | ExprKind::TypeofUndeclared(_)
                | ExprKind::This
                | ExprKind::NewTarget => {}
                ExprKind::Var(var) => visitor.visit_var(var),
                ExprKind::Template(_, exprs)
                | ExprKind::Logical(_, exprs)
                | ExprKind::Sequence(exprs)
                | ExprKind::Intrinsic(_, exprs) => walk_exprs(visitor, exprs),
                ExprKind::Conditional(parts) => walk_exprs(visitor, &$($mut)? parts[..]),
                ExprKind::Array(elements) => {
                    for element in IntoIterator::into_iter(elements).flatten() {
                        visitor.visit_expr(&$($mut)? element.value);
                    }
                }
                ExprKind::Object(properties) => {
                    for property in properties {
                        walk_property(visitor, property);
                    }
                }
                ExprKind::Function(function) => visitor.visit_function(function),
                ExprKind::Class(class) => visitor.visit_class(class),
                ExprKind::Unary(_, operand)
                | ExprKind::Suspend(_, operand)
                | ExprKind::HasPrivate(_, operand)
                | ExprKind::OptionalChain(operand) => visitor.visit_expr(operand),
                ExprKind::Binary(first, rest) => {
                    visitor.visit_expr(first);
                    for (_, operand) in rest {
                        visitor.visit_expr(operand);
                    }
                }
                ExprKind::Assign(pattern, value) => {
                    visitor.visit_pattern(pattern);
                    visitor.visit_expr(value);
                }
                ExprKind::CompoundAssign(_, place, value) | ExprKind::LogicalAssign(_, place, value) => {
                    visitor.visit_place(place);
                    visitor.visit_expr(value);
                }
                ExprKind::Update { place, .. } => visitor.visit_place(place),
                ExprKind::Delete(object, key) | ExprKind::Member { object, key, .. } => {
                    visitor.visit_expr(object);
                    visitor.visit_key(key);
                }
                ExprKind::SuperMember(key) => visitor.visit_key(key),
                ExprKind::Call { callee, arguments, .. } | ExprKind::New(callee, arguments) => {
                    visitor.visit_expr(callee);
                    walk_arguments(visitor, arguments);
                }
                ExprKind::SuperCall(arguments) => walk_arguments(visitor, arguments),
            }
        }

        pub fn walk_pattern<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, pattern: &$($a)? $($mut)? Pattern) {
            let rest = match pattern {
                Pattern::Place(place) => return visitor.visit_place(place),
                Pattern::Array { elements, rest } => {
                    for element in IntoIterator::into_iter(elements).flatten() {
                        walk_element(visitor, element);
                    }
                    rest
                }
                Pattern::Object { properties, rest } => {
                    for (key, element) in properties {
                        visitor.visit_key(key);
                        walk_element(visitor, element);
                    }
                    rest
                }
            };
            if let Some(rest) = rest {
                visitor.visit_pattern(rest);
            }
        }

        pub fn walk_place<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, place: &$($a)? $($mut)? Place) {
            match place {
                Place::Var(var) => visitor.visit_var(var),
                Place::Member(object, key) => {
                    visitor.visit_expr(object);
                    visitor.visit_key(key);
                }
                Place::Super(key) => visitor.visit_key(key),
                Place::GlobalLookup(_) => {}
            }
        }

        pub fn walk_key<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, key: &$($a)? $($mut)? Key) {
            if let Key::Computed(expr) = key {
                visitor.visit_expr(expr);
            }
        }

        pub fn walk_function<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, function: &$($a)? $($mut)? Arc<Function>) {
            let function: &$($mut)? Function = $open(function);
            for parameter in &$($mut)? function.parameters {
                walk_element(visitor, parameter);
            }
            if let Some(rest) = &$($mut)? function.rest {
                visitor.visit_pattern(rest);
            }
            visitor.visit_block(&$($mut)? function.body);
        }

        pub fn walk_class<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, class: &$($a)? $($mut)? Arc<Class>) {
            let class: &$($mut)? Class = $open(class);
            walk_optional(visitor, &$($mut)? class.parent);
            if let Some(constructor) = &$($mut)? class.constructor {
                visitor.visit_function(constructor);
            }
            for member in &$($mut)? class.members {
                match &$($mut)? member.kind {
                    MemberKind::Field(key, None) => visitor.visit_key(key),
                    MemberKind::Field(key, Some(function))
                    | MemberKind::Method(key, function)
                    | MemberKind::Getter(key, function)
                    | MemberKind::Setter(key, function) => {
                        visitor.visit_key(key);
                        visitor.visit_function(function);
                    }
                    MemberKind::StaticBlock(function) => visitor.visit_function(function),
                }
            }
        }

        pub fn walk_property<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, property: &$($a)? $($mut)? Property) {
            match property {
                Property::Value(key, value) => {
                    visitor.visit_key(key);
                    visitor.visit_expr(value);
                }
                Property::Getter(key, function) | Property::Setter(key, function) => {
                    visitor.visit_key(key);
                    visitor.visit_function(function);
                }
                Property::Spread(value) | Property::Prototype(value) => visitor.visit_expr(value),
            }
        }

        fn walk_element<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, element: &$($a)? $($mut)? Element) {
            visitor.visit_pattern(&$($mut)? element.pattern);
            walk_optional(visitor, &$($mut)? element.default);
        }

        fn walk_arguments<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, arguments: &$($a)? $($mut)? [Argument]) {
            for argument in arguments {
                visitor.visit_expr(&$($mut)? argument.value);
            }
        }

        fn walk_exprs<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, exprs: &$($a)? $($mut)? [Expr]) {
            for expr in exprs {
                visitor.visit_expr(expr);
            }
        }

        fn walk_optional<$($a)?>(visitor: &mut impl $Visit $(<$a>)?, expr: &$($a)? $($mut)? Option<Expr>) {
            if let Some(expr) = expr {
                visitor.visit_expr(expr);
            }
        }
    };
}

mod shared {
    visitor! {
        /// Reads a tree that lives for `'a`.
        Visit<'a>, Arc::as_ref
    }
}

/// The walks that may change the tree. They copy a function or class that is shared.
pub mod mutable {
    visitor! {
        /// Changes a tree in place.
        VisitMut, Arc::make_mut, mut
    }
}

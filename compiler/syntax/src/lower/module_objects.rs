//! A module as a value: its namespace, and the object that a module of Node is to `require` and to a default import.
//!
//! Each is made by `function get() { return made ??= ...; }`, and only for a module that is so used. An export that it
//! mentions therefore counts as used no earlier than the object.

use oxc_span::Span;

use super::Lowerer;
use super::linking::START;
use crate::FileId;
use crate::ast::*;
use crate::modules::{DEFAULT, Format, Resolution};

#[derive(Clone, Copy)]
pub(super) enum ModuleObject {
    Namespace(FileId),
    Host(FileId),
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn namespace_object(&mut self, span: Span, file: FileId) -> Expr {
        let known = self.linked[file].namespace;
        let getter = known.unwrap_or_else(|| self.promise_object("namespace", ModuleObject::Namespace(file)));
        self.linked[file].namespace = Some(getter);
        let getter = self.read(span, getter);
        self.apply(getter, [])
    }

    pub(super) fn host_object(&mut self, span: Span, file: FileId) -> Expr {
        let known = self.linked[file].host_object;
        let getter = known.unwrap_or_else(|| self.promise_object("host", ModuleObject::Host(file)));
        self.linked[file].host_object = Some(getter);
        let getter = self.read(span, getter);
        self.apply(getter, [])
    }

    fn promise_object(&mut self, name: &str, object: ModuleObject) -> VarId {
        let getter = self.invent_at_top(name, VarKind::Function);
        self.vars[getter].reassigned = false;
        self.promised_objects.push((getter, object));
        getter
    }

    pub(super) fn module_objects(&mut self) -> Vec<Stmt> {
        let mut stmts = Vec::new();
        while let Some((getter, object)) = self.promised_objects.pop() {
            let (ModuleObject::Namespace(file) | ModuleObject::Host(file)) = object;
            self.enter(file);
            let made = self.invent_at_top("made", VarKind::Var);
            let function = self.generated(START, FunctionKind::Plain, |this, function| {
                function.name = (*this.vars[getter].name).into();
                let value = match object {
                    ModuleObject::Namespace(_) => this.new_namespace_object(file),
                    ModuleObject::Host(_) => this.new_host_object(file),
                };
                let once = ExprKind::LogicalAssign(LogicalOp::Nullish, Place::Var(this.mention(made)), value.into());
                function.body = Block::returning(this.at(START, once));
            });
            let declaration =
                Declaration { keyword: Keyword::Var, bindings: vec![(Pattern::Place(Place::Var(made)), None)] };
            stmts.extend(
                [StmtKind::Declare(declaration), StmtKind::Function(getter, function)]
                    .map(|it| self.stmt_at(START, it)),
            );
        }
        stmts
    }

    fn new_namespace_object(&mut self, file: FileId) -> Expr {
        if self.graph.modules[file].format != Format::Module {
            let exports = self.common_exports(START, file);
            let has_members = self.truth(START, self.graph.modules[file].format == Format::Common);
            return self.helper(START, "$commonNamespace", [exports, has_members]);
        }
        let members = self.graph.namespace_members(file);
        let names = self.list(START, members.iter().map(|(name, _)| self.text(START, name)));
        let getters: Vec<_> =
            members.into_iter().map(|(name, it)| self.thunk(START, |this| this.export_value(name, it))).collect();
        let getters = self.list(START, getters);
        self.helper(START, "$namespace", [names, getters])
    }

    fn export_value(&mut self, name: &str, resolution: Resolution<'a>) -> Expr {
        let value = match resolution {
            Resolution::Lacking(file, name) => return self.stand_in(START, file, name),
            _ => self.read_import(START, name, resolution),
        };
        self.at(START, value)
    }

    /// What Node has there and we lack stops the program when it is called or, if it is no function, read.
    fn new_host_object(&mut self, file: FileId) -> Expr {
        let (mut present, mut lacking) = (Vec::new(), [Vec::new(), Vec::new()]);
        let mut own_names = Vec::new();
        for member in self.graph.node_exports(file).iter().filter(|member| member.name != DEFAULT) {
            match self.graph.export(file, member.name) {
                Resolution::Lacking(..) => {
                    lacking[usize::from(member.length.is_some())].push(self.text(START, member.name))
                }
                Resolution::Namespace(it) | Resolution::HostObject(it) if it == file => {
                    own_names.push(self.text(START, member.name))
                }
                resolution => present.push((member.name, self.export_value(member.name, resolution))),
            }
        }
        let [values, functions] = lacking.map(|names| self.list(START, names));
        let path = self.text(START, &self.graph.sources[file].path.to_string_lossy());
        self.helper(
            START,
            "$hostObject",
            [path, self.record(START, present), self.list(START, own_names), functions, values],
        )
    }

    pub(super) fn stand_in(&mut self, span: Span, file: FileId, name: &str) -> Expr {
        let is_function = self.graph.node_exports(file).iter().any(|it| it.name == name && it.length.is_some());
        let feature = self.text(span, &format!("`{name}` of `{}`", self.graph.sources[file].path.display()));
        self.helper(span, if is_function { "$standIn" } else { "$stop" }, [feature])
    }
}

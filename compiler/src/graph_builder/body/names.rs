//! Global names that only a run can find.

use playc_syntax::ast::Name;

use super::BodyBuilder;
use crate::graph_builder::keys::public;
use crate::ir::{Constant, Kinds, NodeId, Op};

impl BodyBuilder<'_, '_> {
    pub fn read_global(&mut self, name: &Name, is_for_typeof: bool) -> NodeId {
        let ask = |body: &mut Self| {
            let arguments = [body.global_name(name), body.constant(Constant::Boolean(is_for_typeof))];
            body.call_helper("$readGlobal", &arguments)
        };
        if !playc_syntax::library().is_global(name) {
            return ask(self);
        }
        // A built-in is there unless the program has taken it away.
        let global = self.call_helper("$globalObject", &[]);
        let value = self.get_named(public(name), &[global]);
        let (is_missing, name) = (self.has_kind(value, Kinds::UNDEFINED), self.global_name(name));
        let check = |body: &mut Self| {
            let has = body.emit(Op::HasKeyed, &[global, name]);
            body.choose(has, |_| value, |body| body.call_helper("$throwNotDefined", &[name]))
        };
        if is_for_typeof { value } else { self.choose(is_missing, check, |_| value) }
    }

    pub fn write_global(&mut self, name: &Name, value: NodeId) {
        let name = self.global_name(name);
        self.call_helper(if self.is_sloppy { "$sloppyWriteGlobal" } else { "$writeGlobal" }, &[name, value]);
    }

    fn global_name(&mut self, name: &str) -> NodeId {
        self.builder.reach_key(&public(name));
        self.constant(Constant::String(name.into()))
    }
}

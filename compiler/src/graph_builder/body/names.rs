//! Global names that only a run can find.

use playc_syntax::ast::Name;

use super::BodyBuilder;
use crate::graph_builder::keys::public;
use crate::ir::{Constant, NodeId};

impl BodyBuilder<'_, '_> {
    pub fn read_global(&mut self, name: &Name, is_for_typeof: bool) -> NodeId {
        let arguments = [self.global_name(name), self.constant(Constant::Boolean(is_for_typeof))];
        self.call_helper("$readGlobal", &arguments)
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

//! What one place in the program makes once and then keeps: the strings of a tagged template, and a compiled pattern.

use playc_syntax::JsString;
use playc_syntax::ast::TemplateText;

use super::BodyBuilder;
use crate::ir::{Constant, Global, Holder, Kinds, NodeId, Op, Stamp};

impl BodyBuilder<'_, '_> {
    pub fn template_strings(&mut self, texts: &[TemplateText]) -> NodeId {
        self.once("template", texts.as_ptr().addr(), |body| {
            let mut list = |text_of: fn(&TemplateText) -> Option<&JsString>| {
                let constant = |text| text_of(text).cloned().map_or(Constant::Undefined, Constant::String);
                let elements: Vec<NodeId> = texts.iter().map(|text| body.constant(constant(text))).collect();
                body.new_array(&elements)
            };
            let lists = [list(|text| text.cooked.as_ref()), list(|text| Some(&text.raw))];
            body.call_helper("$templateStrings", &lists)
        })
    }

    pub fn regular_expression(&mut self, source: &JsString, flags: &JsString) -> NodeId {
        let pattern = self.once("pattern", std::ptr::from_ref(source).addr(), |body| {
            let texts = [source, flags].map(|text| body.constant(Constant::String(text.clone())));
            body.call_helper("$patternOf", &texts)
        });
        self.call_helper("$newRegExp", &[pattern])
    }

    /// A `finally` or a field's initializer may be built more than once, so the place goes by its address in the tree.
    pub fn once(&mut self, name: &str, place: usize, make: impl FnOnce(&mut Self) -> NodeId) -> NodeId {
        let global = *self.builder.site_constants.entry(place).or_insert_with(|| {
            let holder = Holder::of(Kinds::VALUE);
            self.builder.module.globals.push(Global {
                name: name.into(),
                initial: Constant::Undefined,
                holder,
                set_during: 0..0,
            })
        });
        let known = self.emit_as(Stamp::of(Kinds::VALUE), Op::LoadGlobal(global), &[]);
        let is_missing = self.has_kind(known, Kinds::UNDEFINED);
        let store = |body: &mut Self| {
            let made = make(body);
            body.emit(Op::StoreGlobal(global), &[made]);
            made
        };
        self.choose(is_missing, store, |_| known)
    }
}

//! What one place in the program makes once and then keeps: the strings of a tagged template, and a compiled pattern.

use playc_syntax::JsString;
use playc_syntax::ast::TemplateText;

use crate::machine::{Eval, Machine};
use crate::model::Value;

impl Machine<'_> {
    pub(super) fn template_strings(&mut self, texts: &[TemplateText]) -> Eval {
        self.once(texts.as_ptr().addr(), |this| {
            let value = |text: Option<&JsString>| text.map_or(Value::Undefined, |text| this.names.literal(text).into());
            let (cooked, raw) = texts.iter().map(|text| (value(text.cooked.as_ref()), value(Some(&text.raw)))).unzip();
            let lists = vec![this.array_of(cooked)?, this.array_of(raw)?];
            this.call_helper("$templateStrings", lists)
        })
    }

    pub(super) fn regular_expression(&mut self, source: &JsString, flags: &JsString) -> Eval {
        let pattern = self.once(std::ptr::from_ref(source).addr(), |this| {
            this.call_helper("$patternOf", [source, flags].map(|text| this.names.literal(text).into()).into())
        })?;
        self.call_helper("$newRegExp", vec![pattern])
    }

    fn once(&mut self, place: usize, make: impl FnOnce(&mut Self) -> Eval) -> Eval {
        if let Some(known) = self.site_constants.get(&place) {
            return Ok(known.clone());
        }
        let made = self.outside_tasks(make)?;
        Ok(self.site_constants.entry(place).or_insert(made).clone())
    }
}

//! Sloppy functions. They are built as strict ones are, with the differences off the usual path.

use super::BodyBuilder;
use super::member::EvaluatedKey;
use crate::ir::{Kinds, NodeId};

impl<'a> BodyBuilder<'_, 'a> {
    pub fn sloppy_this(&mut self, this: NodeId) -> NodeId {
        let is_object = self.has_kind(this, Kinds::OBJECT);
        self.choose(is_object, |_| this, |body| body.call_helper("$sloppyThis", &[this]))
    }

    /// The store is strict. If it throws, the library looks whether it was merely refused, and throws again if not.
    pub fn sloppy_set(&mut self, object: NodeId, selector: EvaluatedKey<'a>, value: NodeId) {
        let selector = match selector {
            EvaluatedKey::Private(_) => return self.set(object, selector, value),
            // The second look must not convert it again.
            EvaluatedKey::Computed(key) if self.may_be(key, Kinds::OBJECT) => {
                let is_object = self.has_kind(key, Kinds::OBJECT);
                EvaluatedKey::Computed(self.choose(
                    is_object,
                    |body| body.call_helper("$keyFor", &[object, key]),
                    |_| key,
                ))
            }
            _ => selector,
        };
        let (end, thrown, nothing) = (self.label(), self.label(), self.undefined());
        self.with_handler(Some(thrown), |body| body.set(object, selector, value));
        self.jump_with(end, nothing);
        if let Some(exception) = self.arrive(thrown) {
            let key = self.selector_value(selector);
            self.call_helper("$excuseRefusal", &[object, key, exception]);
        }
        self.bind_with(end, nothing);
    }
}

//! The raw steps of reflection. The library has checked that each is allowed.

use playc::internals::ir::{Kinds, PropertyKey, Role, ShapeKind, SiteId};
use playc_oracle::primitive::Text;
use playc_syntax::Service;
use playc_syntax::attribute::{ACCESSOR, PRESENT, WRITABLE};

use super::heap::{Datum, Integrity, ORDINARY, Object, Value};
use super::key::{Key, LENGTH};
use super::{Machine, Run, Stop};

impl Machine<'_> {
    /// The keys that one of the three services lists.
    pub(super) fn key_array(&mut self, object: Object, service: Service, site: SiteId) -> Run {
        let (shape, lists_all) = (self.shape(object), service == Service::OwnKeys);
        if if lists_all { self.module.lacking(shape).is_some() } else { shape.lacks_listed } {
            return Err(Stop::Unsupported("listing the properties of a built-in object".into()));
        }
        let mut keys: Vec<Key> =
            self.indices(object).into_iter().map(Key::Index).chain(self.named_keys(object)).collect();
        keys.retain(|&key| service != Service::Keys || self.is_enumerable(object, key) && !self.keys.is_symbol(key));
        // Node makes it first.
        let stack = self.keys.of_primitive(&Text::from("stack").into());
        if lists_all && self.is_error(object)? && !keys.contains(&stack) {
            keys.insert(keys.partition_point(|key| matches!(key, Key::Index(_))), stack);
        }
        let names: Vec<Datum> = keys.into_iter().map(|key| self.keys.value(key).into()).collect();
        self.new_array(site, &names, None)
    }

    pub(super) fn accessor(&self, object: Object, key: Key, role: Role) -> Run {
        let half = self.own(object, key).map(|found| self.half(object, &found, role)).transpose()?;
        Ok(half.flatten().unwrap_or(Datum::UNDEFINED))
    }

    pub(super) fn redefine(
        &mut self,
        object: Object,
        key: Key,
        attributes: u32,
        [value, setter]: [&Datum; 2],
    ) -> Run<()> {
        self.require_changeable(object, key)?;
        if self.lacks(object, key) {
            return self.missing_member(key);
        }
        let attributes = attributes | PRESENT;
        let datum = if attributes & ACCESSOR == 0 {
            value.clone()
        } else {
            Datum::Tuple([value.clone(), setter.clone()].into())
        };
        match key {
            _ if self.kind_of(&object.into()) != Kinds::ARRAY => {}
            Key::Index(_) if attributes == ORDINARY => return self.put(object, key, &datum, attributes),
            Key::Index(index) => {
                self.resize(object, self.length_of(object).max(index + 1) as usize)?;
                self.heap[object]
                    .elements
                    .get_mut(index as usize)
                    .into_iter()
                    .for_each(|element| *element = Datum::Hole);
            }
            LENGTH => {
                self.heap[object].quirks.has_fixed_length |= attributes & WRITABLE == 0;
                return Ok(());
            }
            Key::Name(_) | Key::Fresh(_) => {}
        }
        self.displace(object, key, &datum, attributes)?;
        self.follow_array_prototype(object, key)
    }

    pub(super) fn restrict(&mut self, object: Object, level: f64) {
        let level = [Integrity::Closed, Integrity::Sealed, Integrity::Frozen][level as usize - 1];
        let integrity = &mut self.heap[object].quirks.integrity;
        if level > *integrity {
            *integrity = level;
        }
    }

    /// It passes over the library's classes that Node does not have.
    pub(super) fn visible_prototype(&self, object: Object) -> Run<Option<Object>> {
        match self.prototype(object)? {
            Some(helper) if self.shape(helper).is_helper() => self.visible_prototype(helper),
            prototype => Ok(prototype),
        }
    }

    pub(super) fn set_prototype(&mut self, object: Object, prototype: &Datum) -> Run<()> {
        if self.visible_prototype(object)? == prototype.as_object() {
            return Ok(());
        }
        if self.shape(object).is_fixed {
            return Err(Stop::Unsupported("changing the prototype of a built-in object or of a prototype".into()));
        }
        self.check_outlives(prototype, None)?;
        self.heap[object].quirks.later_prototype = Some(prototype.as_object());
        Ok(())
    }

    pub(super) fn source_of(&self, function: Object) -> Value {
        let ShapeKind::Function { code, .. } = self.shape(function).kind else { return Value::Undefined };
        let function = &self.module.functions[code];
        match function.text {
            Some(text) => {
                Text::from(&self.module.sources[function.position.file].text[text.start as usize..text.end as usize])
                    .into()
            }
            None if function.is_library() => Value::Null,
            None => Value::Undefined,
        }
    }

    /// What an own hidden key of the library holds.
    pub(super) fn internal(&self, object: Object, name: &str) -> Run<Option<Datum>> {
        let found = self.keys.find(&PropertyKey::Hidden(name.into())).and_then(|key| self.own(object, key));
        found.map(|found| self.read(object, &found.place)).transpose()
    }
}

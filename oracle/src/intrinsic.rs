//! The primitives that the library is written over. Where it breaks the terms of one, the run ends as unsupported.

use std::cell::RefCell;
use std::rc::Rc;

use playc_syntax::{InlineIntrinsic, Intrinsic, Service, TypedKind};

use crate::Ending;
use crate::host::Stream;
use crate::machine::{Eval, Machine, SLOT_BYTES, unsupported};
use crate::model::{Array, Object, ObjectBody, Property, PropertyContent, PropertyKey, Typed, TypedMemory, Value};
use crate::primitive::{self, math, number};
use crate::realm::Builtin;

impl Machine<'_> {
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, operands: &[Value]) -> Eval {
        let result = match (intrinsic, operands) {
            (Intrinsic::Math(function), &[Value::Number(x), ..]) if operands.len() == function.arity() => {
                let Some(&Value::Number(y)) = operands.last() else { return misuse(intrinsic) };
                let result = math::apply(function, x, y);
                self.record.approximated |= math::is_approximate(function, x, result);
                Some(result.into())
            }
            (Intrinsic::NewTyped(kind), &[Value::Number(length)]) => Some(self.new_typed(kind, length as u32)?),
            (Intrinsic::Inline(inline), _) => self.inline_intrinsic(inline, operands)?,
            (Intrinsic::Service(service), _) => self.service(service, operands)?,
            _ => None,
        };
        result.map_or_else(|| misuse(intrinsic), Ok)
    }

    fn new_typed(&mut self, kind: TypedKind, length: u32) -> Eval {
        self.spend_bytes(length as usize * SLOT_BYTES)?;
        let memory =
            Rc::new(TypedMemory { id: self.heap.header().id, elements: RefCell::new(vec![0.0; length as usize]) });
        self.typed_view(Typed { kind, memory, start: 0, length })
    }

    fn typed_view(&mut self, typed: Typed) -> Eval {
        Ok(self.allocate_builtin(Builtin::Typed(typed.kind), ObjectBody::Typed(typed))?.into())
    }

    /// `None` if the operands are not what the intrinsic takes.
    fn inline_intrinsic(&mut self, intrinsic: InlineIntrinsic, operands: &[Value]) -> Eval<Option<Value>> {
        use InlineIntrinsic::*;
        use primitive::Value::{Number, Object as Reference, String, Undefined};
        let is_mutable_array = |array: &Object| array.array_length().is_some() && !array.state().frozen;
        Ok(Some(match (intrinsic, operands) {
            (IsArray, [value]) => value.as_object().and_then(Object::array_length).is_some().into(),
            (IsTyped, [value]) => value.as_object().and_then(Object::as_typed).is_some().into(),
            (NewArray, &[Number(length)]) => {
                self.spend_bytes(length as usize * SLOT_BYTES)?;
                let array = Array { length: length as u32, ..Array::default() };
                self.allocate_builtin(Builtin::Array, ObjectBody::Array(array))?.into()
            }
            (Push, [Reference(array), value]) if is_mutable_array(array) => {
                let end = PropertyKey::Index(array.array_length().unwrap_or_default());
                self.own_store(array, end, Property::visible(value.clone())).map(|()| Undefined)?
            }
            (Pop, [Reference(array)]) if is_mutable_array(array) => self.own_resize(array, Array::pop),
            (Shift, [Reference(array)]) if is_mutable_array(array) => self.own_resize(array, Array::shift),
            (CharCodeAt, [String(text), Number(index)]) => {
                let unit = number::to_index(*index).and_then(|index| text.units().get(index as usize).copied());
                return Ok(unit.map(|unit| f64::from(unit).into()));
            }
            (SameValue, [a, b]) => a.is_same(b).into(),
            (IsFrozen, [value]) => value.as_object().is_none_or(|object| self.is_frozen(object)).into(),
            (Define | DefineHidden, [Reference(object), key @ String(_), value]) => {
                let key = self.key_of(key)?;
                // `bind` gives its result a name and a length this way.
                let is_fixed = object.is_callable() && intrinsic == DefineHidden;
                let content = if is_fixed {
                    PropertyContent::ReadOnly(value.clone())
                } else {
                    PropertyContent::Data(value.clone())
                };
                self.define(object, key, Property { content, enumerable: intrinsic == Define }).map(|()| Undefined)?
            }
            (NewBareObject, []) => self.allocate(None, ObjectBody::Plain)?.into(),
            (Apply, [function, this, arguments]) => {
                let arguments = self.values_of(arguments)?;
                self.call(function, this.clone(), arguments)?
            }
            (Lock, [Reference(object)]) => {
                self.tasks.lock(object.id());
                Undefined
            }
            (Unlock, [Reference(object)]) => self.unlock(object.id()).map(|()| Undefined)?,
            (Parallel, [Number(count), body]) => self.parallel(*count as u32, body).map(|()| Undefined)?,
            _ => return Ok(None),
        }))
    }

    /// `None` if the operands are not what the service takes.
    fn service(&mut self, service: Service, operands: &[Value]) -> Eval<Option<Value>> {
        use Service::*;
        use primitive::Value::{Number, Object as Reference, String, Undefined};
        let stream = |number: &f64| if *number == 1.0 { Stream::Output } else { Stream::Error };
        Ok(Some(match (service, operands) {
            (Hash, [Reference(object)]) => ((object.id().0 % (1 << 30)) as f64).into(),
            (Keys, [Reference(object)]) => {
                let keys = self.own_keys(object)?;
                self.spend_steps(keys.len())?;
                let names: Vec<_> = keys.into_iter().map(|key| Some(self.names.text(key).into())).collect();
                self.new_array(names)?.into()
            }
            (HasOwn, [Reference(object), key @ String(_)]) => {
                let key = self.key_of(key)?;
                self.has_own(object, key)?.into()
            }
            (Freeze, [Reference(object)]) => {
                self.freeze(object);
                Undefined
            }
            (Subarray, [Reference(object), Number(start), Number(end)]) => {
                let within = |typed: &Typed| 0.0 <= *start && start <= end && *end <= typed.length.into();
                let Some(typed) = object.as_typed().filter(within) else { return Ok(None) };
                self.typed_view(Typed { start: typed.start + *start as u32, length: (end - start) as u32, ..typed })?
            }
            (MoveElements, [Reference(array), Number(to), Number(from), Number(count)])
                if array.array_length().is_some_and(|length| to.max(*from) + count <= length.into()) =>
            {
                self.move_elements(array, *to as u32, *from as u32, *count as u32).map(|()| Undefined)?
            }
            (BeginJoin, [Reference(array)]) => {
                let is_new = !self.joining.contains(&array.id());
                self.joining.extend(is_new.then(|| array.id()));
                is_new.into()
            }
            (EndJoin, [Reference(array)]) => return Ok((self.joining.pop() == Some(array.id())).then_some(Undefined)),
            (Print, [Number(to), values @ ..]) => self.print(stream(to), values).map(|()| Undefined)?,
            (PrintAll, [Number(to), values]) => {
                let values = self.values_of(values)?;
                self.print(stream(to), &values).map(|()| Undefined)?
            }
            (Write, [Number(to), String(text)]) => self.output(stream(to), &text.to_string()).map(|()| Undefined)?,
            (ReadFile, [path]) => self.read_file(path),
            (WriteFile, [String(path), String(text)]) => self.write_file(path, text),
            (Arguments, []) => self.command_line()?,
            (Random, []) => self.random().into(),
            (Clock, [Number(clock)]) => self.clock(*clock as u32).into(),
            (Exit, [Number(status)]) => {
                self.note_exit();
                return Err(Ending::Exit(number::to_int32(*status) & 0xff).into());
            }
            (Unsupported, [String(what)]) => return unsupported(what.to_string()),
            _ => {
                let Some((result, work)) = primitive::service::apply(service, operands) else { return Ok(None) };
                self.spend_on_scan(work)?;
                if let String(text) = &result {
                    self.spend_bytes(2 * text.len())?;
                }
                result
            }
        }))
    }
}

fn misuse(intrinsic: Intrinsic) -> Eval {
    unsupported(format!("the library passed wrong operands to {intrinsic:?}"))
}

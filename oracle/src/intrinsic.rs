//! The primitives that the library is written over. Where it breaks the terms of one, the run ends as unsupported.

use std::cell::RefCell;
use std::rc::Rc;

use playc_syntax::attribute::{ACCESSOR, CONFIGURABLE, PRESENT, WRITABLE};
use playc_syntax::{InlineIntrinsic, Intrinsic, Service, TypedKind};

use crate::host::Stream;
use crate::machine::{Eval, Machine, SLOT_BYTES, unsupported};
use crate::model::{
    Array, Author, OPEN, Object, ObjectBody, Property, PropertyContent, PropertyKey, Typed, TypedMemory, Value,
};
use crate::primitive::{self, Symbol, element, math, number};
use crate::realm::Builtin;
use crate::{Ambiguity, Ending, Host};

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
            (Intrinsic::Symbol(symbol), []) => Some(self.names.value(PropertyKey::of(symbol))),
            (Intrinsic::Big(big), _) => self.big_intrinsic(big, operands)?,
            (Intrinsic::Inline(inline), _) => self.inline_intrinsic(inline, operands)?,
            (Intrinsic::Service(service), _) => self.service(service, operands)?,
            _ => None,
        };
        result.map_or_else(|| misuse(intrinsic), Ok)
    }

    fn new_typed(&mut self, kind: TypedKind, length: u32) -> Eval {
        self.spend_bytes(length as usize * SLOT_BYTES)?;
        let (id, bytes) = (self.heap.header().id, RefCell::new(vec![0; length as usize * element::size(kind)]));
        let memory = Rc::new(TypedMemory { id, bytes, has_had_nan: false.into(), is_viewed: false.into() });
        self.typed_view(Typed { kind, memory, start: 0, length })
    }

    fn typed_view(&mut self, typed: Typed) -> Eval {
        Ok(self.allocate_builtin(Builtin::Typed(typed.kind), ObjectBody::Typed(typed))?.into())
    }

    /// `None` if the operands are not what the intrinsic takes.
    fn inline_intrinsic(&mut self, intrinsic: InlineIntrinsic, operands: &[Value]) -> Eval<Option<Value>> {
        use InlineIntrinsic::*;
        use primitive::Value::{Number, Object as Reference, String, Undefined};
        let is_mutable_array = |array: &Object| array.array_length().is_some() && array.state().restriction == 0;
        Ok(Some(match (intrinsic, operands) {
            (IsArray, [value]) => value.as_object().and_then(Object::array_length).is_some().into(),
            (IsTyped, [value]) => value.as_object().and_then(Object::as_typed).is_some().into(),
            (NewArray, &[Number(length)]) => {
                self.spend_bytes(length as usize * SLOT_BYTES)?;
                let array = Array { length: length as u32, ..Array::default() };
                self.allocate_builtin(Builtin::Array, ObjectBody::Array(array))?.into()
            }
            (Push, [Reference(array), _]) if array.array_length() == Some(u32::MAX) => {
                return unsupported("a push onto an array of the greatest length");
            }
            (Push, [Reference(array), value]) if is_mutable_array(array) => {
                let end = PropertyKey::Index(array.array_length().unwrap_or_default());
                self.own_store(array, end, Property::data(value.clone(), OPEN)).map(|()| Undefined)?
            }
            (Pop, [Reference(array)]) if is_mutable_array(array) => self.own_pop(array),
            (Shift, [Reference(array)]) if is_mutable_array(array) && !array.state().has_had_index => {
                self.own_shift(array)
            }
            (CharCodeAt, [String(text), Number(index)]) => {
                let unit = number::to_index(*index).and_then(|index| text.units().get(index as usize).copied());
                return Ok(unit.map(|unit| f64::from(unit).into()));
            }
            (SameValue, [a, b]) => a.is_same(b).into(),
            (IsExtensible, [value]) => value.as_object().is_some_and(|object| self.is_extensible(object)).into(),
            (IsProxy, [value]) => value.as_object().is_some_and(|object| object.state().is_proxy).into(),
            (IsConstructor, [value]) => value.as_object().is_some_and(Object::is_constructor).into(),
            (Reflects | HasSymbols | HasBigInts | HasBuffers | HasStacks | Provides | DefinesReturn, []) => true.into(),
            (HasSloppyCode, []) => self.openness().is_sloppy.into(),
            (MayDetach, []) => self.openness().may_detach.into(),
            (HasPlainElements, [value]) => value.as_object().is_some_and(|it| self.is_long_and_plain(it)).into(),
            (GetWith, [object, key, receiver]) => {
                let key = self.key_of(key)?;
                self.get_with(object, key, receiver)?
            }
            (Define | DefineHidden, [Reference(object), key, value]) => {
                let key = self.key_of(key)?;
                let attributes = match key {
                    _ if intrinsic == Define => OPEN,
                    PropertyKey::NAME | PropertyKey::LENGTH if object.is_callable() => CONFIGURABLE,
                    _ => WRITABLE | CONFIGURABLE,
                };
                self.define(object, key, Property::data(value.clone(), attributes)).map(|()| Undefined)?
            }
            (NewBareObject, []) => self.allocate(None, ObjectBody::Plain)?.into(),
            (CreateObject, [prototype]) => self.allocate(prototype.as_object().cloned(), ObjectBody::Plain)?.into(),
            (Construct, [Reference(constructor), Reference(arguments), Reference(target)]) => {
                let arguments = self.own_elements(arguments)?;
                self.construct(constructor, arguments, target)?.into()
            }
            (Apply, [function, this, Reference(arguments)]) => {
                let arguments = self.own_elements(arguments)?;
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
            (Keys, [Reference(object)]) => self.own_enumerable_names(object).and_then(|keys| self.key_array(keys))?,
            (OwnKeys, [Reference(object)]) => self.own_keys(object).and_then(|keys| self.key_array(keys))?,
            (KnownKeys, [Reference(object)]) => self.own_known_keys(object).and_then(|keys| self.key_array(keys))?,
            (HasOwn, [Reference(object), key]) => self.own_by_value(object, key)?.is_some().into(),
            (Attributes, [Reference(object), key]) => {
                let kind = |it: &Property| if it.content.value().is_some() { PRESENT } else { PRESENT | ACCESSOR };
                f64::from(self.own_by_value(object, key)?.map_or(0, |it| it.attributes | kind(&it))).into()
            }
            (Getter | Setter, [Reference(object), key]) => match self.own_by_value(object, key)?.map(|it| it.content) {
                Some(PropertyContent::Accessor { getter, setter }) => {
                    if service == Getter { getter } else { setter }.map_or(Undefined, Reference)
                }
                _ => Undefined,
            },
            (Redefine, [Reference(object), key, Number(attributes), value, setter]) => {
                let (key, attributes) = (self.key_of(key)?, *attributes as u32);
                let content = if attributes & ACCESSOR == 0 {
                    PropertyContent::Data(value.clone())
                } else {
                    PropertyContent::Accessor {
                        getter: value.as_object().cloned(),
                        setter: setter.as_object().cloned(),
                    }
                };
                self.own_redefine(object, key, Property::new(content, attributes)).map(|()| Undefined)?
            }
            (Restriction, [Reference(object)]) => Number(object.state().restriction.into()),
            (Restrict, [Reference(object), Number(level @ 1.0..=3.0)]) => {
                self.restrict(object, *level as u8).map(|()| Undefined)?
            }
            (PrototypeOf, [Reference(object)]) => self.own_prototype(object).map_or(Value::Null, Reference),
            (SetPrototype, [Reference(object), prototype]) => {
                self.own_set_prototype(object, prototype.as_object().cloned()).map(|()| Undefined)?
            }
            (MakeProxy, [Reference(object)]) => {
                object.state_mut().is_proxy = true;
                Undefined
            }
            (CopyPlain | CopyElements | CopyEntries | PushValues | IsPristine | MoveTyped | SortTyped, _) => {
                false.into()
            }
            (PlainJson, _) => Undefined,
            (SkipUnequal, [_, _, from]) => from.clone(),
            (NewSymbol, [description]) => {
                let description = if let String(text) = description { Some(text.clone()) } else { None };
                Value::Symbol(Symbol::new(self.heap.header().id.0, description))
            }
            (SourceOf, [Reference(function)]) => self.source_of(function),
            (Subarray, [Reference(object), Number(start), Number(end)]) => {
                let within = |typed: &Typed| 0.0 <= *start && start <= end && *end <= typed.length.into();
                let Some(typed) = object.as_typed().filter(within) else { return Ok(None) };
                let (start, length) = (typed.bytes_of(*start as u32).start, (end - start) as u32);
                self.typed_view(Typed { start, length, ..typed })?
            }
            (View, [Reference(example), Reference(memory), Number(byte), Number(length)]) => {
                let Some((Typed { kind, .. }, whole)) = example.as_typed().zip(memory.as_typed()) else {
                    return Ok(None);
                };
                let view = Typed { kind, start: whole.start + *byte as usize, length: *length as u32, ..whole.clone() };
                if view.bytes_of(view.length).start > whole.bytes_of(whole.length).start {
                    return Ok(None);
                }
                view.memory.is_viewed.set(true);
                self.note_nan_bits(&view.memory);
                self.typed_view(view)?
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
            (PrintAll, [Number(to), Reference(values)]) => {
                let values = self.own_elements(values)?;
                self.print(stream(to), &values).map(|()| Undefined)?
            }
            (Write, [Number(to), String(text)]) => self.output(stream(to), text.to_string()).map(|()| Undefined)?,
            (Flush, []) => self.flush(),
            (SystemCall, [Number(number), operands @ ..]) => self.system_call(*number as i64, operands)?.into(),
            (DecodeUtf8, [Reference(bytes), Number(start), Number(end)]) if let Some(typed) = bytes.as_typed() => {
                self.spend_bytes((end - start) as usize)?;
                let bytes = &typed.memory.bytes.borrow()[typed.start..][*start as usize..*end as usize];
                String((*std::string::String::from_utf8_lossy(bytes)).into())
            }
            (EncodeUtf8, [String(text), Reference(bytes)]) if let Some(typed) = bytes.as_typed() => {
                let text = text.to_string();
                self.spend_on_scan(text.len())?;
                if text.len() <= typed.length as usize {
                    typed.memory.bytes.borrow_mut()[typed.start..][..text.len()].copy_from_slice(text.as_bytes());
                }
                (text.len() as f64).into()
            }
            (Environment, []) => self.environment(),
            (FramesText, [_]) => {
                self.flag(Ambiguity::ErrorStack);
                String("".into())
            }
            (Arguments, []) => self.command_line()?,
            (Random, []) => self.random().into(),
            (Clock, [Number(clock)]) => self.clock(*clock as u32).into(),
            (WaitUntil, [Number(time)]) if self.options.host == Host::Real => self.wait_until(*time)?.into(),
            (Exit, [Number(status)]) => {
                self.note_exit();
                return Err(Ending::Exit(number::to_int32(*status) & 0xff).into());
            }
            (Unsupported, [String(what)]) => return unsupported(what.to_string()),
            _ => {
                let steps_left = self.steps_left();
                let Some((result, work)) = self.services.apply(service, operands, steps_left) else { return Ok(None) };
                self.spend_on_scan(work)?;
                if let String(text) = &result {
                    self.spend_bytes(2 * text.len())?;
                }
                result
            }
        }))
    }

    fn key_array(&mut self, keys: Vec<PropertyKey>) -> Eval {
        let values: Vec<_> = keys.into_iter().map(|key| Some(self.names.value(key))).collect();
        self.new_array(values).map(Value::Object)
    }

    fn own_by_value(&mut self, object: &Object, key: &Value) -> Eval<Option<Property>> {
        let key = self.key_of(key)?;
        self.exact_own_property(object, key)
    }

    /// The text is there for the programs that have it when compiled.
    fn source_of(&mut self, function: &Object) -> Value {
        let (env, file, text) = match (function.as_closure(), function.as_class()) {
            (Some(it), _) => (it.env, it.function.position.file, it.function.text),
            (_, Some(it)) => (it.env, it.class.position.file, it.class.text),
            (None, None) => return Value::Null,
        };
        if env.origin == Author::Library {
            return Value::Null;
        }
        let is_shown = self.openness().shows_source;
        let source = self.program.sources.get(file).zip(text).filter(|_| is_shown);
        let Some(text) = source.and_then(|(it, span)| it.text.get(span.start as usize..span.end as usize)) else {
            return Value::Undefined;
        };
        if self.options.host == Host::Isolated {
            self.flag(Ambiguity::SourceText);
        }
        Value::String(text.into())
    }
}

fn misuse(intrinsic: Intrinsic) -> Eval {
    unsupported(format!("the library passed wrong operands to {intrinsic:?}"))
}

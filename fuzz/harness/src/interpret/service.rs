//! The library's services, on a host as isolated as the oracle's.

use playc::internals::ir::{Role, SiteId};
use playc_oracle::primitive::service::isolated_result;
use playc_oracle::primitive::{Symbol, Text, number};
use playc_syntax::{Service, TypedKind};

use super::heap::{Datum, TypedWindow, Value};
use super::{Machine, Run, Stop, require};

const STANDARD_OUTPUT: f64 = 1.0;

impl Machine<'_> {
    pub(super) fn service(&mut self, service: Service, site: Option<SiteId>, inputs: &[Datum]) -> Run {
        let own_site = || site.ok_or_else(|| Stop::Breach("it has no site for its result".into()));
        let no_value = |()| Datum::UNDEFINED;
        match (service, inputs) {
            (Service::Hash, [key]) if let Some(object) = key.as_object() => Ok(f64::from(object.as_u32()).into()),
            (Service::Keys | Service::OwnKeys | Service::KnownKeys, [object]) => {
                self.key_array(object.object()?, service, own_site()?)
            }
            (Service::HasOwn | Service::Attributes, [object, key]) => {
                let key = self.key_in(key)?;
                let attributes = self.exact_own(object.object()?, key)?.map_or(0, |found| found.attributes);
                Ok(if service == Service::HasOwn { (attributes != 0).into() } else { f64::from(attributes).into() })
            }
            (Service::Getter | Service::Setter, [object, key]) => {
                let key = self.key_in(key)?;
                self.accessor(
                    object.object()?,
                    key,
                    if service == Service::Getter { Role::Getter } else { Role::Setter },
                )
            }
            (Service::Redefine, [object, key, attributes, value, setter]) => {
                let key = self.key_in(key)?;
                self.redefine(object.object()?, key, attributes.number()? as u32, [value, setter]).map(no_value)
            }
            (Service::Restrict, [object, level]) => {
                self.restrict(object.object()?, level.number()?);
                Ok(Datum::UNDEFINED)
            }
            (Service::Restriction, [object]) => {
                Ok(f64::from(self.heap[object.object()?].quirks.integrity as u8).into())
            }
            (Service::PrototypeOf, [object]) => {
                Ok(self.visible_prototype(object.object()?)?.map_or(Value::Null, Value::Object).into())
            }
            (Service::SetPrototype, [object, prototype]) => {
                self.set_prototype(object.object()?, prototype).map(no_value)
            }
            (Service::MakeProxy, [object]) => {
                self.heap[object.object()?].quirks.is_proxy = true;
                Ok(Datum::UNDEFINED)
            }
            (Service::CopyPlain, [_, _]) | (Service::IsPristine | Service::SortTyped, [_]) => Ok(false.into()),
            (Service::CopyElements | Service::CopyEntries | Service::PushValues, _) => Ok(false.into()),
            (Service::PlainJson, [_, _]) => Ok(Datum::UNDEFINED),
            (Service::SkipUnequal, [_, _, from]) => Ok(from.clone()),
            (Service::NewSymbol, [description]) => {
                self.symbols_made += 1;
                Ok(Value::Symbol(Symbol::new(self.symbols_made, description.text().ok())).into())
            }
            (Service::SourceOf, [function]) => Ok(self.source_of(function.object()?).into()),
            (Service::Subarray, [array, start, end]) => self.subarray(array, start.number()?, end.number()?, site),
            (Service::View, [example, memory, byte, length]) => {
                self.view(example, memory, byte.number()? as usize, length.number()? as usize)
            }
            (Service::MoveTyped, [target, to, source, from, count]) => {
                for (array, start) in [(target, to), (source, from)] {
                    let (start, count, length) = (start.number()?, count.number()?, self.window(array, None)?.length);
                    require!(
                        start >= 0.0 && count >= 0.0 && start + count <= length as f64,
                        "a range is out of bounds"
                    );
                }
                Ok(false.into())
            }
            (Service::MoveElements, [array, to, from, count]) => {
                let array = self.array(array)?;
                self.move_elements(array, to.number()? as usize, from.number()? as usize, count.number()? as usize)
                    .map(no_value)
            }
            (Service::BeginJoin, [array]) => {
                let array = array.object()?;
                let is_new = !self.joining.contains(&array);
                self.joining.extend(is_new.then_some(array));
                Ok(is_new.into())
            }
            (Service::EndJoin, [array]) => {
                require!(self.joining.pop() == Some(array.object()?), "it is not the array that is being joined");
                Ok(Datum::UNDEFINED)
            }
            (Service::Print, [stream, values @ ..]) => self.format(values).and_then(|line| self.output(stream, &line)),
            (Service::PrintAll, [stream, array]) => {
                self.elements_of(array).and_then(|all| self.format(&all)).and_then(|line| self.output(stream, &line))
            }
            (Service::Write, [stream, text]) => self.output(stream, text.text()?.to_string()),
            (Service::SystemCall, [number, file, bytes, count, _]) if number.number()? as i64 == libc::SYS_write => {
                let bytes = self.bytes_of(bytes, 0.0, count.number()?)?.to_vec();
                self.output(file, bytes).map(|_| count.clone())
            }
            (Service::SystemCall, [number, operands @ ..]) => {
                let operands = operands.iter().map(Datum::value).collect::<Run<Vec<Value>>>()?;
                Ok(isolated_result(number.number()? as i64, &operands).into())
            }
            (Service::DecodeUtf8, [bytes, start, end]) => {
                Ok(Text::from(&*String::from_utf8_lossy(self.bytes_of(bytes, start.number()?, end.number()?)?)).into())
            }
            (Service::EncodeUtf8, [text, bytes]) => {
                let text = text.text()?.to_string();
                if text.len() <= self.window(bytes, None)?.length {
                    self.bytes_of(bytes, 0.0, text.len() as f64)?.copy_from_slice(text.as_bytes());
                }
                Ok((text.len() as f64).into())
            }
            (Service::Arguments, []) => self.new_array(own_site()?, &[Text::from("program").into()], None),
            (Service::Random, _) => Ok(0.0.into()),
            (Service::Clock, _) => Ok(self.services.waited.into()),
            (Service::Exit, [status]) => Err(Stop::Exit(number::to_int32(status.number()?) & 0xff)),
            (Service::Unsupported, [what]) => Err(Stop::Unsupported(what.text()?.to_string())),
            _ => {
                let operands = inputs.iter().map(Datum::value).collect::<Run<Vec<Value>>>()?;
                let result = self.services.apply(service, &operands, self.steps_left);
                let (result, work) = result.ok_or_else(|| Stop::Breach("the operands break its terms".into()))?;
                self.spend(work / 16).map(|()| result.into())
            }
        }
    }

    /// Without a site of its own, the view belongs to that of the array.
    fn subarray(&mut self, array: &Datum, start: f64, end: f64, site: Option<SiteId>) -> Run {
        let window = self.window(array, None)?;
        require!(0.0 <= start && start <= end && end <= window.length as f64, "{start}..{end} is out of bounds");
        self.check_outlives(array, None)?;
        let view = self.allocate(site.unwrap_or(self.heap[array.object()?].site), &[], None)?;
        let (start, length) = (window.byte_of(start as usize), (end - start) as usize);
        self.heap[view].window = Some(TypedWindow { start, length, ..window });
        Ok(view.into())
    }

    fn view(&mut self, example: &Datum, memory: &Datum, byte: usize, length: usize) -> Run {
        let (kind, whole) = (self.window(example, None)?.kind, self.window(memory, None)?);
        let window = TypedWindow { kind, start: whole.start + byte, length, ..whole };
        require!(window.byte_of(length) <= whole.byte_of(whole.length), "the view is out of bounds");
        self.check_outlives(memory, None)?;
        let view = self.allocate(self.heap[example.object()?].site, &[], None)?;
        self.heap[view].window = Some(window);
        Ok(view.into())
    }

    fn bytes_of(&mut self, array: &Datum, start: f64, end: f64) -> Run<&mut [u8]> {
        let window = self.window(array, Some(TypedKind::Uint8))?;
        require!(0.0 <= start && start <= end && end <= window.length as f64, "{start}..{end} is out of bounds");
        Ok(&mut self.heap[window.owner].bytes[window.start..][start as usize..end as usize])
    }

    fn output(&mut self, stream: &Datum, text: impl AsRef<[u8]>) -> Run {
        self.spend(text.as_ref().len())?;
        if stream.number()? == STANDARD_OUTPUT {
            self.stdout.extend(text.as_ref());
        }
        Ok(Datum::UNDEFINED)
    }
}

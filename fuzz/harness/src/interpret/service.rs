//! The library's services, on a host as isolated as the oracle's.

use playc::internals::ir::SiteId;
use playc_oracle::primitive::{self, Text, number};
use playc_syntax::Service;

use super::heap::{Datum, Key, Object, TypedWindow, Value};
use super::{Machine, Run, Stop, require};

const STANDARD_OUTPUT: f64 = 1.0;
/// `ENOENT` and `EACCES`.
const NO_SUCH_FILE: f64 = 2.0;
const NOT_ALLOWED: f64 = 13.0;

impl Machine<'_> {
    pub(super) fn service(&mut self, service: Service, site: Option<SiteId>, inputs: &[Datum]) -> Run {
        let own_site = || site.ok_or_else(|| Stop::Breach("it has no site for its result".into()));
        match (service, inputs) {
            (Service::Hash, [key]) if let Some(object) = key.as_object() => Ok(f64::from(object.as_u32()).into()),
            (Service::Keys, [object]) => self.key_array(object.object()?, own_site()?),
            (Service::HasOwn, [object, name]) => {
                let key = self.keys.of_primitive(&name.text()?.into());
                Ok(self.strictly_own(object.object()?, key)?.is_some().into())
            }
            (Service::Freeze, [object]) => {
                self.heap[object.object()?].frozen = true;
                Ok(Datum::UNDEFINED)
            }
            (Service::Subarray, [array, start, end]) => self.subarray(array, start.number()?, end.number()?, site),
            (Service::MoveElements, [array, to, from, count]) => {
                self.move_elements(array, to.number()? as usize, from.number()? as usize, count.number()? as usize)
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
            (Service::Write, [stream, text]) => self.output(stream, &text.text()?.to_string()),
            (Service::ReadFile, [path]) if path.number().is_ok() => Ok(Text::default().into()),
            (Service::ReadFile, [_]) => Ok(NO_SUCH_FILE.into()),
            (Service::WriteFile, [_, _]) => Ok(NOT_ALLOWED.into()),
            (Service::Arguments, []) => self.new_array(own_site()?, &[Text::from("program").into()], None),
            (Service::Random | Service::Clock, _) => Ok(0.0.into()),
            (Service::Exit, [status]) => Err(Stop::Exit(number::to_int32(status.number()?) & 0xff)),
            (Service::Unsupported, [what]) => Err(Stop::Unsupported(what.text()?.to_string())),
            _ => {
                let operands = inputs.iter().map(Datum::value).collect::<Run<Vec<Value>>>()?;
                let result = primitive::service::apply(service, &operands);
                let (result, work) = result.ok_or_else(|| Stop::Breach("the operands break its terms".into()))?;
                self.spend(work / 16).map(|()| result.into())
            }
        }
    }

    fn key_array(&mut self, object: Object, site: SiteId) -> Run {
        let indices = (0..self.length_of(object)).map(Key::Index).filter(|&key| self.own(object, key).is_some());
        let names: Vec<Datum> = indices.chain(self.listed_keys(object)).map(|key| self.keys.text(key).into()).collect();
        self.new_array(site, &names, None)
    }

    /// Of an array of either kind; 0 for any other object.
    pub(super) fn length_of(&self, object: Object) -> u32 {
        self.heap[object].window.map_or(self.heap[object].elements.len(), |window| window.length) as u32
    }

    /// Without a site of its own, the view belongs to that of the array.
    fn subarray(&mut self, array: &Datum, start: f64, end: f64, site: Option<SiteId>) -> Run {
        let window = self.window(array, None)?;
        require!(0.0 <= start && start <= end && end <= window.length as f64, "{start}..{end} is out of bounds");
        self.check_outlives(array, None)?;
        let view = self.allocate(site.unwrap_or(self.heap[array.object()?].site), &[], None)?;
        let (start, length) = (window.start + start as usize, (end - start) as usize);
        self.heap[view].window = Some(TypedWindow { start, length, ..window });
        Ok(view.into())
    }

    fn move_elements(&mut self, array: &Datum, to: usize, from: usize, count: usize) -> Run {
        let array = self.array(array)?;
        require!(to.max(from) + count <= self.heap[array].elements.len(), "a range is out of bounds");
        self.spend(count)?;
        let elements = &mut self.heap[array].elements;
        let moved: Vec<Datum> = elements.range(from..from + count).cloned().collect();
        elements.range_mut(to..).zip(moved).for_each(|(place, datum)| *place = datum);
        Ok(Datum::UNDEFINED)
    }

    fn output(&mut self, stream: &Datum, text: &str) -> Run {
        self.spend(text.len())?;
        if stream.number()? == STANDARD_OUTPUT {
            self.stdout.extend(text.bytes());
        }
        Ok(Datum::UNDEFINED)
    }
}

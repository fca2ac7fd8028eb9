//! Direct calls, generic calls and tasks.

use playc::internals::ir::{Effects, Function, FunctionId, ShapeKind};

use super::claims::Claim;
use super::heap::Datum;
use super::races::Writers;
use super::walk::Frame;
use super::{Machine, Run, Stop, require};

impl Machine<'_> {
    /// Runs a function on exactly one value for each of its parameters.
    pub(super) fn enter(&mut self, id: FunctionId, mut arguments: Vec<Datum>) -> Run {
        let function = &self.module.functions[id];
        require!(function.is_live(), "`{}` is called, though it was dropped as dead", function.label);
        for (argument, holder) in arguments.iter_mut().zip(function.parameters.iter()) {
            *argument = self.hold(std::mem::take(argument), holder, "a parameter")?;
        }
        if self.depth == self.depth_limit {
            return Err(Stop::OutOfFuel);
        }
        let (claims, locks) = (self.claims.len(), self.locks.len());
        // A recursion adds its claim once, so that an access has few to check.
        if function.effects != Effects::ANYTHING && self.claims.iter().all(|claim| claim.function != id) {
            let first_own_object = self.heap.next_object();
            self.claims.push(Claim { function: id, effects: function.effects, first_own_object });
        }
        self.calls_made += 1;
        self.depth += 1;
        let mut frame = Frame::new(id, function, arguments);
        let result = self.walk(&mut frame);
        self.depth -= 1;
        self.claims.truncate(claims);
        frame.leases.into_iter().for_each(|(_, lease)| self.leases[lease] = None);
        let (Ok(passed_out) | Err(Stop::Throw(passed_out))) = &result else { return result };
        require!(self.locks.len() == locks, "`{}` does not release the locks that it takes", function.label);
        require!(result.is_ok() || function.effects.throws, "`{}` throws after all", function.label);
        if let Datum::Tuple(parts) = passed_out {
            parts.iter().try_for_each(|part| self.check_alive(part))?;
            let held =
                parts.iter().zip(&function.parts).map(|(part, holder)| self.hold(part.clone(), holder, "a result"));
            return held.collect::<Run<_>>().map(Datum::Tuple);
        }
        self.check_alive(passed_out)?;
        self.hold(result?, &function.result, "the result")
    }

    pub(super) fn is_function(&self, datum: &Datum) -> bool {
        datum.as_object().is_some_and(|object| matches!(self.shape(object).kind, ShapeKind::Function { .. }))
    }

    /// Calls any value, through its generic entry.
    pub(super) fn call(&mut self, callee: &Datum, this: &Datum, arguments: &[Datum]) -> Run {
        let kind = callee.value()?.as_object().map(|&object| self.shape(object).kind);
        let Some(ShapeKind::Function { code, .. }) = kind else { return self.type_error() };
        let entry = &self.module.functions[code];
        require!(entry.exposed, "`{}` is called generically, though it is not exposed", entry.label);
        let overload = entry.overloads.iter().find(|(count, _)| *count as usize == arguments.len());
        let code = overload.map_or(code, |(_, overload)| *overload);
        let function = &self.module.functions[code];
        let named = function.parameters.len() - Function::ARGUMENTS as usize - usize::from(function.rest.is_some());
        let mut values = vec![callee.clone(), this.clone()];
        values.extend((0..named).map(|index| arguments.get(index).cloned().unwrap_or(Datum::UNDEFINED)));
        if let Some(site) = function.rest {
            values.push(self.new_array(site, arguments.get(named..).unwrap_or_default(), None)?);
        }
        self.enter(code, values)
    }

    pub(super) fn parallel(&mut self, count: u32, body: &Datum) -> Run {
        let (caller, mut failure) = (self.thread, None);
        let uses_threads = count > 1 && caller == 0 && self.locks.is_empty();
        if uses_threads {
            self.writers = Some(Writers::new(self.heap.next_object()));
        }
        for index in 0..count {
            self.spend(1)?;
            if uses_threads {
                self.threads_started += 1;
                self.thread = self.threads_started;
            }
            match self.call(body, &Datum::UNDEFINED, &[f64::from(index).into()]) {
                Err(Stop::Throw(error)) => failure = failure.or(Some(error)),
                other => drop(other?),
            }
        }
        self.thread = caller;
        self.writers.take_if(|_| uses_threads);
        failure.map_or(Ok(Datum::Unset), |error| Err(Stop::Throw(error)))
    }
}

//! Generators and async functions, whose bodies run on [stacks](crate::stacks) of their own.

use playc_syntax::{Coroutine, Pause, Resumption};

use crate::machine::{Abrupt, Eval, Machine};
use crate::model::{Closure, Env, OPEN, Object, ObjectBody, Property, Value};
use crate::stacks::Progress;

impl Machine<'_> {
    pub(super) fn start_coroutine(
        &mut self,
        coroutine: Coroutine,
        callee: &Object,
        arguments: Vec<Value>,
        env: &Env,
    ) -> Eval {
        let Closure { function, .. } = callee.as_closure().expect("it is a function");
        match self.descend(|this| this.bind_parameters(&function, arguments, env)) {
            Err(Abrupt::Throw(error)) if coroutine == Coroutine::Async => {
                return self.call_helper("$rejected", vec![*error]);
            }
            bound => bound?,
        }
        let closure = Closure { function, env: env.capture(&mut self.heap), home: None };
        let body = self.allocate(None, ObjectBody::Resumable(closure))?;
        self.note_pause(&body, Pause::Unstarted, Value::Undefined)?;
        self.call_helper(coroutine.starter(), vec![body.into(), callee.clone().into()])
    }

    pub(super) fn resume(
        &mut self,
        body: &Object,
        Closure { function, env, .. }: Closure,
        arguments: &[Value],
    ) -> Eval {
        let [Value::Number(resumption), sent] = arguments else { unreachable!("the library passes both") };
        let sent = match *resumption {
            it if it == Resumption::Throw.number() => Err(Abrupt::Throw(sent.clone().into())),
            it if it == Resumption::Return.number() => Err(Abrupt::Return(sent.clone().into())),
            _ => Ok(sent.clone()),
        };
        self.descend(|this| {
            if !this.has_coroutine(body.id()) {
                this.add_coroutine(body.id(), move |this| this.run_body(&function, &env))?;
            }
            match this.resume_coroutine(body.id(), sent) {
                Progress::Paused(pause, operand) => this.note_pause(body, pause, operand).map(|()| Value::Undefined),
                Progress::Finished(result) => result,
            }
        })
    }

    fn note_pause(&mut self, body: &Object, pause: Pause, operand: Value) -> Eval<()> {
        self.own_store(body, self.names.internal("pause"), Property::data(pause.number(), OPEN))?;
        self.own_store(body, self.names.internal("value"), Property::data(operand, OPEN))
    }

    /// Gives the value that the function goes on with.
    pub(super) fn suspend(&mut self, pause: Pause, operand: Value) -> Eval {
        if self.is_in_coroutine() {
            return self.suspend_coroutine(pause, operand);
        }
        self.call_helper("$suspendTopLevel", vec![pause.number().into(), operand])
    }
}

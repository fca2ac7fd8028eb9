//! Reads the trace of a native run in step with the graph interpreter, up to the first record that is wrong.

use std::ops::ControlFlow::{self, Break, Continue};

use playc::internals::ir::{FunctionId, Module, NodeId, Op, Repr};
use playc::internals::x64::{Form, Meaning, Probe, Question, subject_of};
use playc_runtime::abi::Entry;
use playc_runtime::abi::trace::NO_ANSWER;
use playc_syntax::Service;
use rustc_hash::FxHashSet;

use super::forms::{Forms, Likeness};
use crate::interpret::{Moment, Observer, Scene};

/// The number of a probe, and its answer.
pub type TraceRecord = [u64; 2];

/// An instruction that ran.
#[derive(Clone, Copy)]
pub struct Executed<'a> {
    pub function: FunctionId,
    pub owner: Option<NodeId>,
    pub text: &'a str,
    /// What its node has called since it last made a right value.
    pub callee: Option<Entry>,
}

pub enum Mistake {
    /// It changed the register with this bit, which it had not declared.
    Clobber(u32),
    /// It wrote to one of its inputs.
    SpoiltInput,
    Value {
        meaning: Meaning,
        is_made: bool,
        likeness: Likeness,
        expected: String,
    },
    /// The object that it made or changed holds something else.
    Contents,
    Barrier,
    /// Native code went another way from here: it branched, threw or did not throw.
    Path,
    /// The trace ends here.
    Stop,
}

/// How far one run of a node has come.
#[derive(Clone, Copy, Default)]
struct NodeRun<'a> {
    /// The last of its probes so far. They only ever rise.
    probe: u64,
    step: Option<Executed<'a>>,
    /// The count of instructions when that one began.
    began: u64,
}

pub struct Follower<'a> {
    module: &'a Module,
    probes: &'a [Probe],
    records: &'a [TraceRecord],
    has_code: FxHashSet<(FunctionId, NodeId)>,
    /// For each node that is running, the innermost last.
    running: Vec<NodeRun<'a>>,
    instructions: u64,
    forms: Forms,
    subject: Option<(FunctionId, NodeId)>,
    latest: Option<Executed<'a>>,
    mistake: Option<Mistake>,
}

fn require(holds: bool, mistake: Mistake) -> ControlFlow<Mistake> {
    if holds { Continue(()) } else { Break(mistake) }
}

impl Observer for Follower<'_> {
    fn visit(&mut self, scene: &mut Scene) -> ControlFlow<()> {
        if self.has_code.contains(&(scene.function, scene.node)) {
            self.mistake = self.keep_up(scene).break_value();
        }
        if self.mistake.is_some() { Break(()) } else { Continue(()) }
    }
}

impl<'a> Follower<'a> {
    pub fn new(module: &'a Module, probes: &'a [Probe], records: &'a [TraceRecord]) -> Self {
        Self {
            module,
            probes,
            records,
            has_code: probes.iter().filter_map(|probe| Some((probe.function, probe.node?))).collect(),
            running: Vec::new(),
            instructions: 0,
            forms: Forms::default(),
            subject: None,
            latest: None,
            mistake: None,
        }
    }

    /// The first mistake, once the interpreter has ended.
    pub fn finish(self) -> Option<(Mistake, Executed<'a>)> {
        self.mistake.or((!self.records.is_empty()).then_some(Mistake::Path)).zip(self.latest)
    }

    fn keep_up(&mut self, scene: &mut Scene) -> ControlFlow<Mistake> {
        if scene.moment != Moment::Before {
            let mut progress = self.running.pop().expect("the node has begun");
            return self.follow(scene, &mut progress);
        }
        let mut progress = NodeRun::default();
        self.follow(scene, &mut progress)?;
        self.running.push(progress);
        require(progress.probe != 0, if self.records.is_empty() { Mistake::Stop } else { Mistake::Path })
    }

    /// Takes the records of the scene's node that are due by now.
    fn follow(&mut self, scene: &mut Scene, progress: &mut NodeRun<'a>) -> ControlFlow<Mistake> {
        while let [[number, answer], rest @ ..] = self.records {
            let Some(probe) = self.probes.get(*number as usize - 1) else { return Break(Mistake::Stop) };
            let needs_result = match probe.question {
                Question::Value { meaning, is_made } => is_made && meaning.node == scene.node,
                Question::Slots | Question::Elements | Question::Barrier => true,
                _ => false,
            };
            if let Some(node) = probe.node {
                let is_ours = (probe.function, node) == (scene.function, scene.node) && *number > progress.probe;
                if !is_ours || needs_result && scene.moment == Moment::Before {
                    break;
                }
                progress.probe = *number;
            }
            self.records = rest;
            if !needs_result || scene.moment == Moment::After {
                self.judge(scene, progress, probe, *answer)?;
            }
        }
        Continue(())
    }

    fn judge(
        &mut self,
        scene: &mut Scene,
        progress: &mut NodeRun<'a>,
        &Probe { function, ref question, .. }: &'a Probe,
        answer: u64,
    ) -> ControlFlow<Mistake> {
        let graph = &self.module.functions[scene.function].graph;
        let is_subject = self.subject == Some((scene.function, scene.node)) && answer != NO_ANSWER;
        let subject = || subject_of(self.module, graph, scene.node).filter(|_| is_subject);
        let agrees = |expected: Option<u64>| require(expected.is_none_or(|it| it == answer), Mistake::Contents);
        match *question {
            Question::Arrival => return Continue(()),
            Question::Instruction { owner, ref text } => {
                self.instructions += 1;
                progress.began = self.instructions;
                progress.step =
                    Some(Executed { function, owner, text, callee: progress.step.and_then(|it| it.callee) });
            }
            Question::Call(entry) => progress.step.iter_mut().for_each(|step| step.callee = Some(entry)),
            _ => {}
        }
        self.latest = progress.step;
        match *question {
            Question::Arrival | Question::Instruction { .. } | Question::Call(_) => {}
            // It has called the program's own code, whose probes have noted the registers since.
            Question::Changes { .. } if progress.began != self.instructions => {}
            Question::Changes { kept, misused } => {
                let changed = answer as u32 & kept;
                require(changed & !misused == 0, Mistake::Clobber((changed & !misused).trailing_zeros()))?;
                require(changed == 0, Mistake::SpoiltInput)?;
            }
            Question::Value { meaning, is_made } => {
                self.judge_value(scene, meaning, is_made, answer)?;
                if is_made && meaning.node != scene.node {
                    progress.step.iter_mut().for_each(|step| step.callee = None);
                }
            }
            Question::Subject => self.subject = Some((scene.function, scene.node)),
            Question::Slots => agrees(subject().and_then(|node| scene.slots(node)))?,
            Question::Elements => agrees(subject().and_then(|node| scene.elements(node)))?,
            Question::Barrier => {
                self.subject = None;
                require(!is_subject || answer == 0, Mistake::Barrier)?;
            }
        }
        Continue(())
    }

    fn judge_value(&mut self, scene: &mut Scene, meaning: Meaning, is_made: bool, answer: u64) -> ControlFlow<Mistake> {
        // The language leaves these open, so the interpreter goes on with what native code got.
        let op = self.module.functions[scene.function].graph[meaning.node].op;
        let is_open = matches!(op, Op::Service(Service::Hash | Service::Random | Service::Clock, _));
        if is_open && meaning.node == scene.node && !meaning.is_converted {
            let is_int = meaning.form == Form::Held(Repr::Int);
            scene.overrule(if is_int { answer as i64 as f64 } else { f64::from_bits(answer) });
        }
        match scene.value(meaning.node).map(|expected| self.forms.compare(meaning.form, expected, answer)) {
            None | Some(Likeness::Same) => Continue(()),
            Some(likeness) => {
                Break(Mistake::Value { meaning, is_made, likeness, expected: scene.describe(meaning.node) })
            }
        }
    }
}

//! The worklist: instances of functions, and their steps that have to be evaluated again.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use cranelift_entity::{EntityRef, EntitySet, PrimaryMap, SecondaryMap, entity_impl};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::calls::Cloning;
use super::dispatch::Decision;
use super::lookup::SlotIndex;
use super::places::{Place, Places, widen};
use super::plan::{Plan, StepId, Work};
use crate::ir::{BlockId, Function, FunctionId, Graph, KeyId, Kinds, Module, NodeId, Op, ShapeId, SiteId, Stamp};
use crate::tuning::thresholds;

thresholds! {
    "infer":
    /// Past this much work nothing is proved.
    FUEL_PER_NODE = 400;
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct InstanceId(u32);
entity_impl!(InstanceId, "instance");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct At {
    pub instance: InstanceId,
    pub step: StepId,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Progress {
    /// Control never gets here.
    #[default]
    Waiting,
    /// Control gets here, and no further unless by a throw.
    Stuck,
    /// The value may still be empty, if it comes from a place that holds nothing yet.
    Done,
}

#[derive(Clone, Default)]
pub struct Value {
    pub stamp: Stamp,
    pub progress: Progress,
    has_grown: bool,
}

pub struct Instance {
    pub function: FunctionId,
    pub plan: Rc<Plan>,
    /// The instance that a clone was made for. `None` for the one that all other calls share.
    pub caller: Option<InstanceId>,
    pub rest: Option<SiteId>,
    pub exposed: bool,
    pub values: SecondaryMap<StepId, Value>,
    pub reached: EntitySet<BlockId>,
    dirty: Dirty,
}

pub struct Solution {
    pub instances: PrimaryMap<InstanceId, Instance>,
    pub places: Places,
    pub decisions: FxHashMap<At, Decision>,
    /// The site that each allocation was given.
    pub sites: FxHashMap<At, SiteId>,
    /// The keys that deserve a slot in a shape, in the order in which they were first stored.
    pub additions: IndexSet<(ShapeId, KeyId), FxBuildHasher>,
}

pub struct Solver<'a> {
    pub module: &'a mut Module,
    pub graphs: &'a PrimaryMap<FunctionId, Graph>,
    pub solution: Solution,
    pub cloning: Cloning,
    pub slots: SlotIndex,
    /// The site of what each spread makes of each shape.
    pub copies: FxHashMap<(At, ShapeId), SiteId>,
    pub dispatch_width: usize,
    /// The step that is being evaluated, and what has been found out about it.
    pub at: At,
    pub decision: Decision,
    plans: FxHashMap<FunctionId, Rc<Plan>>,
    queue: VecDeque<InstanceId>,
    /// Sets of sites are exact, so the work could be cubic. This keeps it linear.
    fuel: usize,
}

impl<'a> Solver<'a> {
    pub fn new(module: &'a mut Module, graphs: &'a PrimaryMap<FunctionId, Graph>, dispatch_width: usize) -> Self {
        let size = graphs.values().map(Graph::size).sum();
        Self {
            cloning: Cloning::new(module, size),
            slots: SlotIndex::new(module),
            module,
            graphs,
            solution: Solution {
                instances: PrimaryMap::new(),
                places: Places::default(),
                decisions: FxHashMap::default(),
                sites: FxHashMap::default(),
                additions: IndexSet::default(),
            },
            copies: FxHashMap::default(),
            dispatch_width,
            at: At::default(),
            decision: Decision::default(),
            plans: FxHashMap::default(),
            queue: VecDeque::new(),
            fuel: FUEL_PER_NODE.get() * (50_000 + size),
        }
    }

    /// `None` if it would take too long.
    pub fn solve(mut self) -> Option<Solution> {
        let main = self.shared_instance(Module::MAIN);
        self.solution.instances[main].exposed = true;
        for parameter in [Function::CALLEE, Function::THIS] {
            self.write(Place::Parameter(main, parameter), &Stamp::of(Kinds::UNDEFINED));
        }
        self.create_builtin_errors();
        while !self.queue.is_empty() {
            while let Some(instance) = self.queue.pop_front() {
                let plan = self.solution.instances[instance].plan.clone();
                while let Some(step) = self.solution.instances[instance].dirty.take_first() {
                    self.at = At { instance, step };
                    self.run_step(&plan)?;
                    while let Some(reader) = self.solution.places.woken.pop() {
                        self.mark(reader);
                    }
                }
                self.solution.instances[instance].dirty.queued = false;
            }
            self.solution.places.next_round().into_iter().for_each(|reader| self.mark(reader));
        }
        Some(self.solution)
    }

    fn run_step(&mut self, plan: &Plan) -> Option<()> {
        let (step, graph, instance) = (&plan.steps[self.at.step], self.graph(), self.instance());
        let done = step.operands.iter().map(|&operand| &instance.values[operand]);
        let operands: SmallVec<[Stamp; 4]> =
            done.filter(|value| value.progress == Progress::Done).map(|value| value.stamp.clone()).collect();
        let ready = match step.work {
            Work::Node(node) if graph[node].op == Op::Phi => !operands.is_empty(),
            _ => operands.len() == step.operands.len(),
        };
        if !ready || !instance.reached.contains(step.block) {
            return Some(());
        }
        // Objects from nowhere known could hold anything.
        let sites = operands.iter().try_fold(0, |count, operand| Some(count + operand.sites()?.len()))?;
        self.fuel = self.fuel.checked_sub(1 + sites)?;

        let result = match step.work {
            Work::Edge => Some(operands[0].clone()),
            Work::View(fact) => {
                let narrowed = fact.narrow(self.module, &operands[0], operands.get(1).unwrap_or(&Stamp::EMPTY));
                (!narrowed.is_empty() || operands[0].is_empty()).then_some(narrowed)
            }
            Work::Node(node) => self.evaluate(node, &operands).map(|stamp| self.within_known(node, stamp)),
        };
        match result {
            Some(stamp) => self.grow(self.at.step, stamp),
            None if self.value(self.at.step).progress == Progress::Waiting => {
                self.solution.instances[self.at.instance].values[self.at.step].progress = Progress::Stuck;
            }
            None => {}
        }
        Some(())
    }

    /// A node's stamp may rest on tests that are gone. Its sites are of no use if sites are being split.
    fn within_known(&self, node: NodeId, stamp: Stamp) -> Stamp {
        match &self.graph()[node].stamp {
            known if known.includes(&stamp) => stamp,
            known if self.cloning.is_on() => stamp.intersection(&known.at_any_site()),
            known => stamp.intersection(known),
        }
    }

    fn grow(&mut self, step: StepId, stamp: Stamp) {
        let Instance { plan, values, dirty, .. } = &mut self.solution.instances[self.at.instance];
        let value = &mut values[step];
        if value.progress == Progress::Done && value.stamp.includes(&stamp) {
            return;
        }
        let mut grown = stamp.union(&value.stamp);
        if plan.steps[step].widens && grown.range() != value.stamp.range() {
            if value.has_grown {
                grown = widen(&value.stamp, &grown);
            }
            value.has_grown = true;
        }
        (value.stamp, value.progress) = (grown, Progress::Done);
        plan.steps[step].users.iter().for_each(|&user| dirty.insert(user));
    }

    fn mark(&mut self, At { instance, step }: At) {
        let dirty = &mut self.solution.instances[instance].dirty;
        dirty.insert(step);
        if !std::mem::replace(&mut dirty.queued, true) {
            self.queue.push_back(instance);
        }
    }

    pub fn plan(&mut self, function: FunctionId) -> Rc<Plan> {
        self.plans.entry(function).or_insert_with(|| Rc::new(Plan::new(&self.graphs[function]))).clone()
    }

    pub fn new_instance(&mut self, function: FunctionId, caller: Option<InstanceId>) -> InstanceId {
        let plan = self.plan(function);
        let rest = self.module.functions[function].rest;
        let instance = self.solution.instances.push(Instance {
            function,
            caller,
            rest: rest.map(|site| if caller.is_some() { self.module.copy_site(site) } else { site }),
            exposed: false,
            values: SecondaryMap::with_capacity(plan.steps.len()),
            reached: EntitySet::new(),
            dirty: Dirty::default(),
            plan,
        });
        self.reach_in(instance, Graph::ENTRY);
        instance
    }

    fn reach_in(&mut self, instance: InstanceId, block: BlockId) {
        if self.solution.instances[instance].reached.insert(block) {
            self.solution.instances[instance].plan.steps_in(block).for_each(|step| self.mark(At { instance, step }));
        }
    }
}

/// For the step that is being evaluated.
impl<'a> Solver<'a> {
    pub fn instance(&self) -> &Instance {
        &self.solution.instances[self.at.instance]
    }

    pub fn graph(&self) -> &'a Graph {
        &self.graphs[self.instance().function]
    }

    pub fn value(&self, step: StepId) -> &Value {
        &self.instance().values[step]
    }

    pub fn reach(&mut self, block: BlockId) {
        self.reach_in(self.at.instance, block);
    }

    pub fn read(&mut self, place: Place) -> Stamp {
        let stamp = self.solution.places.read(self.module, place, self.at);
        self.pay_for(&stamp);
        stamp
    }

    pub fn is_set(&mut self, flag: Place) -> bool {
        !self.read(flag).is_empty()
    }

    pub fn write(&mut self, place: Place, value: &Stamp) {
        self.pay_for(value);
        self.solution.places.write(self.module, place, value);
    }

    /// One step may touch many places: a call of any of a thousand functions passes its arguments to each.
    fn pay_for(&mut self, stamp: &Stamp) {
        self.fuel = self.fuel.saturating_sub(1 + stamp.sites().map_or(0, <[_]>::len) / 4);
    }

    pub fn set(&mut self, flag: Place) {
        self.write(flag, &Stamp::of(Kinds::TRUE));
    }

    /// The node may throw this.
    pub fn raise(&mut self, thrown: &Stamp) {
        let (graph, plan) = (self.graph(), &self.instance().plan);
        let Work::Node(node) = plan.steps[self.at.step].work else { unreachable!("only a node throws") };
        match graph.handler(node) {
            _ if thrown.is_empty() => return,
            Some(handler) => {
                let caught = plan.step_of[graph.nodes(handler).next().expect("a handler begins with Caught")];
                self.reach(handler);
                self.grow(caught, thrown.clone());
            }
            None => self.write(Place::Thrown(self.at.instance), thrown),
        }
        self.decision.throws = true;
    }

    pub fn raise_type_error(&mut self) {
        self.raise(&Stamp::of_site(self.module.builtins().type_error));
    }
}

/// A set of steps that gives up its first one quickly, so that inner loops settle before what follows them.
#[derive(Default)]
struct Dirty {
    words: Vec<u64>,
    occupied: BTreeSet<usize>,
    queued: bool,
}

impl Dirty {
    fn insert(&mut self, step: StepId) {
        let word = step.index() / 64;
        if self.words.len() <= word {
            self.words.resize(word + 1, 0);
        }
        if self.words[word] == 0 {
            self.occupied.insert(word);
        }
        self.words[word] |= 1 << (step.index() % 64);
    }

    fn take_first(&mut self) -> Option<StepId> {
        let word = *self.occupied.first()?;
        let bit = self.words[word].trailing_zeros() as usize;
        self.words[word] &= self.words[word] - 1;
        if self.words[word] == 0 {
            self.occupied.pop_first();
        }
        Some(StepId::new(word * 64 + bit))
    }
}

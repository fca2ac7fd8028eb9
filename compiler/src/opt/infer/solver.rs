//! The worklist: instances of functions, and their steps that have to be evaluated again.

use std::collections::VecDeque;
use std::rc::Rc;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, EntitySet, PrimaryMap, SecondaryMap, entity_impl};
use indexmap::{IndexMap, IndexSet};
use playc_syntax::Position;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::calls::Cloning;
use super::dispatch::Decision;
use super::lookup::SlotIndex;
use super::places::{FlowPlace, FlowPlaces, widen};
use super::plan::{FlowPlan, StepId, Work};
use super::pool::{FEW_SITES, MOST_SITES};
use super::pool_lookup::PoolLookups;
use super::reflection::Reflection;
use crate::ir::{BlockId, Function, FunctionId, Graph, KeyId, Kinds, Module, NodeId, Op, ShapeId, SiteId, Stamp};
use crate::tuning::thresholds;

thresholds! {
    "infer":
    /// The work that a function may cost, in sites looked at.
    FUEL_PER_NODE = 100;
    /// Fuel for so many more nodes is there for the functions that first run out of their own.
    SPARE_NODES = 20_000;
    /// Once that is used up, all work costs this many times as much.
    SCARCITY = 8;
    /// A smaller function gets the fuel of this many nodes.
    FEWEST_FUELLED_NODES = 100;
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct InstanceId(u32);
entity_impl!(InstanceId, "instance");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct InstanceStep {
    pub instance: InstanceId,
    pub step: StepId,
}

pub type Readers = SmallVec<[InstanceStep; 2]>;

impl InstanceStep {
    /// A step asks again each time that it runs, so a long list drops its repeats before it grows.
    pub fn wait_among(self, readers: &mut Readers) {
        if readers.last() == Some(&self) {
            return;
        }
        if readers.len() == readers.capacity() && readers.len() >= 16 {
            readers.sort();
            readers.dedup();
            readers.reserve(readers.len() / 2);
        }
        readers.push(self);
    }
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
pub struct StepValue {
    pub stamp: Stamp,
    pub progress: Progress,
    has_grown: bool,
    pub decision: PackedOption<DecisionId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DecisionId(u32);
entity_impl!(DecisionId);

pub struct FunctionInstance {
    pub function: FunctionId,
    pub plan: Rc<FlowPlan>,
    /// The instance that a clone was made for. `None` for the one that all other calls share.
    pub caller: Option<InstanceId>,
    /// The line of the program on whose behalf it was first called.
    pub origin: Position,
    pub rest: Option<SiteId>,
    pub exposed: bool,
    pub values: PrimaryMap<StepId, StepValue>,
    pub reached: EntitySet<BlockId>,
    pub decisions: PrimaryMap<DecisionId, Decision>,
    /// The site that each allocation was given.
    pub sites: FxHashMap<StepId, SiteId>,
    /// It has run out of fuel, and so tells only a few sites apart.
    pub is_costly: bool,
    fuel: usize,
    dirty: Dirty,
}

impl FunctionInstance {
    pub fn forget_steps(&mut self) {
        (self.plan, self.values, self.decisions) = Default::default();
    }
}

pub struct Solution {
    pub instances: PrimaryMap<InstanceId, FunctionInstance>,
    pub places: FlowPlaces,
    /// The keys that deserve a slot, in the order in which they were first stored.
    pub additions: IndexSet<(SiteId, KeyId), FxBuildHasher>,
    /// The keys that an object of the shape may get as hidden ones. A slot would list them.
    pub hidden: FxHashSet<(ShapeId, KeyId)>,
    /// Where sets of sites grew too large.
    pub overflows: Vec<Position>,
    /// The first thing that reflection does to each site, and where.
    pub reflected: IndexMap<SiteId, (Reflection, Position), FxBuildHasher>,
}

pub struct Inference<'a> {
    pub module: &'a mut Module,
    pub graphs: &'a PrimaryMap<FunctionId, Graph>,
    pub solution: Solution,
    pub cloning: Cloning,
    pub slots: SlotIndex,
    pub pool_lookups: PoolLookups,
    /// The site of what each spread makes of each shape.
    pub copies: FxHashMap<(InstanceStep, ShapeId), SiteId>,
    pub dispatch_width: usize,
    /// The step that is being evaluated, and what has been found out about it.
    pub at: InstanceStep,
    pub decision: Decision,
    plans: SecondaryMap<FunctionId, Option<Rc<FlowPlan>>>,
    queue: VecDeque<InstanceId>,
    /// What the step has cost so far.
    spent: usize,
    spare_fuel: usize,
}

impl<'a> Inference<'a> {
    pub fn new(module: &'a mut Module, graphs: &'a PrimaryMap<FunctionId, Graph>, dispatch_width: usize) -> Self {
        let size = graphs.values().map(Graph::size).sum();
        Self {
            cloning: Cloning::new(module, size),
            slots: SlotIndex::new(module),
            pool_lookups: PoolLookups::default(),
            module,
            graphs,
            solution: Solution {
                instances: PrimaryMap::new(),
                places: FlowPlaces::default(),
                additions: IndexSet::default(),
                hidden: FxHashSet::default(),
                overflows: Vec::new(),
                reflected: IndexMap::default(),
            },
            copies: FxHashMap::default(),
            dispatch_width,
            at: InstanceStep::default(),
            decision: Decision::default(),
            plans: SecondaryMap::new(),
            queue: VecDeque::new(),
            spent: 0,
            spare_fuel: FUEL_PER_NODE.get() * SPARE_NODES.get(),
        }
    }

    pub fn solve(mut self) -> Solution {
        let main = self.shared_instance(Module::MAIN);
        self.solution.instances[main].exposed = true;
        for parameter in [Function::CALLEE, Function::THIS] {
            self.write(FlowPlace::Parameter(main, parameter), &Stamp::of(Kinds::UNDEFINED));
        }
        self.create_builtin_errors();
        self.loosen_array_prototype();
        while !self.queue.is_empty() || self.solution.places.is_unsettled() {
            while let Some(instance) = self.queue.pop_front() {
                let plan = self.solution.instances[instance].plan.clone();
                while let Some(step) = self.solution.instances[instance].dirty.take_first() {
                    self.at = InstanceStep { instance, step };
                    self.run_step(&plan);
                    self.pay();
                    self.pass_on_growth(Some(plan.steps[step].work));
                }
                self.solution.instances[instance].dirty.queued = false;
            }
            self.solution.places.next_round();
            self.pass_on_growth(None);
        }
        self.solution
    }

    fn pass_on_growth(&mut self, cause: Option<Work>) {
        if !self.solution.places.pools.is_empty() {
            self.note_overflow(if let Some(Work::Node(node)) = cause {
                self.graph()[node].position
            } else {
                Position::default()
            });
            self.tend_pools();
        }
        while let Some(reader) = self.solution.places.woken.pop() {
            match self.pool_lookups.outdate(reader) {
                Some(askers) => askers.into_iter().for_each(|asker| self.mark(asker)),
                None => self.mark(reader),
            }
        }
    }

    fn run_step(&mut self, plan: &FlowPlan) {
        let (step, graph, instance) = (&plan.steps[self.at.step], self.graph(), self.instance());
        let is_phi = matches!(step.work, Work::Node(node) if graph[node].op == Op::Phi);
        let values = step.operands.iter().map(|&operand| &instance.values[operand]);
        if is_phi || !instance.reached.contains(step.block) || values.clone().any(|it| it.progress != Progress::Done) {
            return;
        }
        let mut operands = SmallVec::<[Stamp; 4]>::new();
        values.for_each(|value| operands.push(value.stamp.clone()));
        self.spent += 1 + operands.iter().map(site_count).sum::<usize>();

        let result = match step.work {
            Work::Edge(phi) => {
                self.grow(plan.step_of[phi], self.within_known(phi, operands[0].clone()));
                Some(std::mem::take(&mut operands[0]))
            }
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
    }

    /// Charges the last step to its instance. One that runs out of fuel widens its larger sets, which makes it cheap.
    fn pay(&mut self) {
        let instance = &mut self.solution.instances[self.at.instance];
        let spent = std::mem::take(&mut self.spent) * if self.spare_fuel == 0 { SCARCITY.get() } else { 1 };
        let debt = spent.saturating_sub(instance.fuel);
        instance.fuel -= spent - debt;
        let is_covered = debt <= self.spare_fuel;
        self.spare_fuel = self.spare_fuel.saturating_sub(debt);
        if is_covered || std::mem::replace(&mut instance.is_costly, true) {
            return;
        }
        let FunctionInstance { plan, values, dirty, .. } = instance;
        for (step, value) in values.iter_mut().filter(|(_, value)| site_count(&value.stamp) > FEW_SITES.get()) {
            value.stamp = self.solution.places.pools.grown(&value.stamp, &Stamp::EMPTY, &FEW_SITES);
            plan.steps[step].users.iter().for_each(|&user| dirty.insert(user));
        }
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
        let FunctionInstance { plan, values, dirty, is_costly, .. } = &mut self.solution.instances[self.at.instance];
        let (value, pools) = (&mut values[step], &mut self.solution.places.pools);
        if value.progress == Progress::Done && pools.covers(&value.stamp, &stamp) {
            return;
        }
        let mut grown = pools.grown(&value.stamp, &stamp, if *is_costly { &FEW_SITES } else { &MOST_SITES });
        if plan.steps[step].widens && grown.range() != value.stamp.range() {
            if value.has_grown {
                grown = widen(&value.stamp, &grown);
            }
            value.has_grown = true;
        }
        (value.stamp, value.progress) = (grown, Progress::Done);
        plan.steps[step].users.iter().for_each(|&user| dirty.insert(user));
    }

    fn mark(&mut self, InstanceStep { instance, step }: InstanceStep) {
        let dirty = &mut self.solution.instances[instance].dirty;
        dirty.insert(step);
        if !std::mem::replace(&mut dirty.queued, true) {
            self.queue.push_back(instance);
        }
    }

    pub fn plan(&mut self, function: FunctionId) -> Rc<FlowPlan> {
        self.plans[function].get_or_insert_with(|| Rc::new(FlowPlan::new(&self.graphs[function]))).clone()
    }

    pub fn new_instance(&mut self, function: FunctionId, caller: Option<InstanceId>) -> InstanceId {
        let plan = self.plan(function);
        let rest = self.module.functions[function].rest;
        let origin = if self.solution.instances.is_empty() { Position::default() } else { self.line() };
        let instance = self.solution.instances.push(FunctionInstance {
            function,
            caller,
            origin,
            rest: rest.map(|site| if caller.is_some() { self.module.copy_site(site) } else { site }),
            exposed: false,
            values: plan.steps.values().map(|_| StepValue::default()).collect(),
            decisions: PrimaryMap::new(),
            sites: FxHashMap::default(),
            reached: EntitySet::new(),
            is_costly: false,
            fuel: FUEL_PER_NODE.get() * plan.steps.len().max(FEWEST_FUELLED_NODES.get()),
            dirty: Dirty::new(plan.steps.len()),
            plan,
        });
        self.reach_in(instance, Graph::ENTRY);
        instance
    }

    fn reach_in(&mut self, instance: InstanceId, block: BlockId) {
        if self.solution.instances[instance].reached.insert(block) {
            self.solution.instances[instance]
                .plan
                .steps_in(block)
                .for_each(|step| self.mark(InstanceStep { instance, step }));
        }
    }
}

/// For the step that is being evaluated.
impl<'a> Inference<'a> {
    pub fn instance(&self) -> &FunctionInstance {
        &self.solution.instances[self.at.instance]
    }

    pub fn graph(&self) -> &'a Graph {
        &self.graphs[self.instance().function]
    }

    /// Its position, or for one in the library that of the call which led there.
    pub fn line(&self) -> Position {
        match self.instance().plan.steps[self.at.step].work {
            Work::Node(node) if self.graph()[node].position.is_known() => self.graph()[node].position,
            Work::Node(_) | Work::View(_) | Work::Edge(_) => self.instance().origin,
        }
    }

    pub fn value(&self, step: StepId) -> &StepValue {
        &self.instance().values[step]
    }

    /// It replaces the step's earlier decision.
    pub fn decide(&mut self, decision: Decision) {
        let FunctionInstance { values, decisions, .. } = &mut self.solution.instances[self.at.instance];
        match values[self.at.step].decision.expand() {
            Some(earlier) => decisions[earlier] = decision,
            None => values[self.at.step].decision = decisions.push(decision).into(),
        }
    }

    pub fn reach(&mut self, block: BlockId) {
        self.reach_in(self.at.instance, block);
    }

    pub fn read(&mut self, place: FlowPlace) -> Stamp {
        let stamp = self.solution.places.read(self.module, place, self.pool_lookups.reader.unwrap_or(self.at));
        self.pay_for(&stamp);
        // One step may visit each site that it reads: as a prototype, or as a getter to call.
        if site_count(&stamp) > FEW_SITES.get() && self.instance().is_costly {
            return self.solution.places.pool_sites(self.module, place);
        }
        stamp
    }

    pub fn is_set(&mut self, flag: FlowPlace) -> bool {
        !self.read(flag).is_empty()
    }

    pub fn write(&mut self, place: FlowPlace, value: &Stamp) {
        self.pay_for(value);
        self.solution.places.write(self.module, place, value);
    }

    /// One step may touch many places: a call of any of a thousand functions passes its arguments to each.
    fn pay_for(&mut self, stamp: &Stamp) {
        self.spent += 1 + site_count(stamp) / 4;
    }

    /// The solver's one way to unite stamps that may have objects.
    pub fn join(&mut self, stamps: &[Stamp]) -> Stamp {
        self.solution.places.pools.join(stamps)
    }

    pub fn set(&mut self, flag: FlowPlace) {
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
            None => self.write(FlowPlace::Thrown(self.at.instance), thrown),
        }
        self.decision.throws = true;
    }

    pub fn raise_type_error(&mut self) {
        self.raise(&Stamp::of_site(self.module.builtins().type_error));
    }
}

fn site_count(stamp: &Stamp) -> usize {
    stamp.sites().map_or(0, <[_]>::len)
}

/// A set of steps that gives up its first one quickly, so that inner loops settle before what follows them.
struct Dirty {
    /// A bit for each step.
    words: SmallVec<[u64; 2]>,
    /// A bit for each word that has one.
    occupied: SmallVec<[u64; 2]>,
    /// Those before this one are zero.
    first_occupied: usize,
    queued: bool,
}

impl Dirty {
    fn new(steps: usize) -> Self {
        let words = steps.div_ceil(64);
        Self {
            words: smallvec![0; words],
            occupied: smallvec![0; words.div_ceil(64)],
            first_occupied: 0,
            queued: false,
        }
    }

    fn insert(&mut self, step: StepId) {
        let word = step.index() / 64;
        self.words[word] |= 1 << (step.index() % 64);
        self.occupied[word / 64] |= 1 << (word % 64);
        self.first_occupied = self.first_occupied.min(word / 64);
    }

    fn take_first(&mut self) -> Option<StepId> {
        self.first_occupied += self.occupied[self.first_occupied..].iter().take_while(|&&bits| bits == 0).count();
        let occupied = self.occupied.get_mut(self.first_occupied)?;
        let word = self.first_occupied * 64 + occupied.trailing_zeros() as usize;
        let bit = self.words[word].trailing_zeros() as usize;
        self.words[word] &= self.words[word] - 1;
        if self.words[word] == 0 {
            *occupied &= *occupied - 1;
        }
        Some(StepId::new(word * 64 + bit))
    }
}

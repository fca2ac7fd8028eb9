//! Calls, and the choice of which instance of a function serves each.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::dispatch::{Action, Arm, Decision, Dispatch, DispatchTest, Group, merge};
use super::lookup::{KeyClass, Purpose, sites_of};
use super::places::{FlowPlace, ObjectPart};
use super::solver::{FunctionInstance, Inference, InstanceId, InstanceStep};
use crate::ir::{Constant, Function, FunctionId, KeyId, Kinds, Module, NodeId, Op, Role, ShapeKind, SiteId, Stamp};
use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "infer":
    CALLEE_IS_FUNCTION else "the call may throw";
    SPREAD_CALL_HAS_ONE_TARGET else "the call may run different functions";
    METHOD_IS_OF_RECEIVER else "the method was read from another object than `this`";
    RECEIVER_SETTLES_METHOD else "objects of one shape may have different methods";
}

thresholds! {
    "infer":
    /// The nodes that clones may have in a small program. A larger one gets more in proportion.
    CLONED_NODES = 8000;
    /// The largest function of the library that is cloned for any call, in nodes.
    LARGEST_SMALL_BUILTIN = 80;
    /// The largest function of the program that is cloned for its callback.
    LARGEST_HELPER = 200;
    /// The most clones of one method for different receivers. Few programs have more maps that matter.
    MOST_RECEIVER_CLONES = 128;
}

/// What sets the calls of one instance apart from the others.
#[derive(Clone, PartialEq, Eq, Hash)]
enum CallContext {
    Shared,
    Call(InstanceStep),
    /// All the methods of one `Map` share their instances, wherever they are called from.
    Receivers(Vec<SiteId>),
}

pub struct Cloning {
    /// How many more nodes clones may have. `None` in a module that has been through this before.
    budget: Option<usize>,
    instances: FxHashMap<(FunctionId, CallContext), InstanceId>,
    receiver_clones: SecondaryMap<FunctionId, usize>,
    /// The sites that some allocation has taken.
    claimed: FxHashSet<SiteId>,
}

impl Cloning {
    pub fn new(module: &Module, size: usize) -> Self {
        let budget = (!module.specialized).then_some(CLONED_NODES.get() * (4000 + size) / 4000);
        let (instances, receiver_clones, claimed) = Default::default();
        Self { budget, instances, receiver_clones, claimed }
    }

    /// Pays for one more clone, if it can.
    fn affords(&mut self, (function, context): &(FunctionId, CallContext), size: usize) -> bool {
        let is_for_receivers = matches!(context, CallContext::Receivers(_));
        if is_for_receivers && self.receiver_clones[*function] >= MOST_RECEIVER_CLONES.get() {
            return false;
        }
        let Some(left) = self.budget.and_then(|budget| budget.checked_sub(size)) else { return false };
        self.budget = Some(left);
        self.receiver_clones[*function] += usize::from(is_for_receivers);
        true
    }

    pub fn is_on(&self) -> bool {
        self.budget.is_some()
    }
}

/// The functions of one shape that a call may run, and what they get as `this`.
struct CallTarget {
    functions: Group,
    this: Stamp,
}

impl Inference<'_> {
    pub fn evaluate_call(&mut self, node: NodeId, inputs: &[Stamp]) -> Stamp {
        let (callee, this, arguments) = (&inputs[0], &inputs[1], &inputs[2..]);
        if callee.sites().is_none() {
            return self.call_generically(callee, this, arguments, None);
        }
        if !requires!(CALLEE_IS_FUNCTION = callee.is(Kinds::FUNCTION)) {
            self.raise_type_error();
        }
        let mut targets: SmallVec<[CallTarget; 2]> =
            self.groups(callee).into_iter().map(|functions| CallTarget { functions, this: this.clone() }).collect();
        let by_receiver = self.method_key(node).and_then(|key| self.match_receivers(key, this, &mut targets));
        let by_callee = || {
            let callable = |index: usize| Some(index).filter(|_| targets[index].functions.stamp.is(Kinds::FUNCTION));
            (0..targets.len()).map(|index| (targets[index].functions.test, callable(index))).collect::<Vec<_>>()
        };
        let (subject, cases) = by_receiver.map_or_else(|| (0, by_callee()), |cases| (1, cases));

        let mut results = SmallVec::<[Stamp; 2]>::new();
        match merge(cases, self.dispatch_width) {
            None => results
                .extend(targets.iter().map(|to| self.call_generically(&to.functions.stamp, &to.this, arguments, None))),
            Some(merged) => {
                let mut arms = SmallVec::new();
                for (tests, target) in merged {
                    let call =
                        target.map(|to| self.call_directly(&targets[to].functions.stamp, &targets[to].this, arguments));
                    let (action, result) = call.unwrap_or((Action::Generic, Stamp::EMPTY));
                    arms.push(Arm { tests, action });
                    results.push(result);
                }
                self.decision.dispatch = Some(Dispatch { subject, odd_key: None, arms });
            }
        }
        self.join(&results)
    }

    /// With one target the call is direct. The array is the call's own, so what is left of it serves a rest parameter.
    pub fn evaluate_apply(&mut self, callee: &Stamp, this: &Stamp, array: &Stamp) -> Stamp {
        let each = self.elements(array).without(Kinds::HOLE).with(Kinds::UNDEFINED);
        let target = (callee.is(Kinds::FUNCTION)
            && callee.sites().is_some()
            // A missing argument is read from past the array's end.
            && self.has_plain_elements(array)
            && requires!(SPREAD_CALL_HAS_ONE_TARGET = self.groups(callee).len() == 1))
        .then(|| self.code_of(sites_of(callee)[0]))
        .filter(|&function| self.may_be_called(function))
        // After an earlier run, a rest parameter's stamp speaks only of the arrays that it got then.
        .filter(|&function| self.cloning.is_on() || self.module.functions[function].rest.is_none());
        let Some(function) = target else { return self.call_generically(callee, this, &[], Some(&each)) };
        let instance = self.instance_for(function, this, std::slice::from_ref(&each));
        let mut given = vec![callee, this];
        given.resize(self.module.functions[function].parameters.len(), &each);
        if self.solution.instances[instance].rest.is_some() {
            *given.last_mut().expect("the rest parameter") = array;
        }
        (0..).zip(given).for_each(|(index, stamp)| self.write(FlowPlace::Parameter(instance, index), stamp));
        self.decision.dispatch = Some(Dispatch::always(Action::Invoke { instance, callee: None }));
        self.outcome(instance)
    }

    /// The `m` of `object.m()`.
    fn method_key(&self, call: NodeId) -> Option<KeyId> {
        let graph = self.graph();
        let (method, this) = (graph.input(call, 0), graph.input(call, 1));
        match (graph[method].op, graph.inputs(method)) {
            (Op::GetNamed(key), &[object])
                if requires!(METHOD_IS_OF_RECEIVER = graph.origin(object) == graph.origin(this)) =>
            {
                Some(key)
            }
            _ => None,
        }
    }

    /// Gives each method only the receivers that have it. Returns the target for each, if the receiver settles it.
    fn match_receivers(
        &mut self,
        key: KeyId,
        this: &Stamp,
        targets: &mut [CallTarget],
    ) -> Option<Vec<(DispatchTest, Option<usize>)>> {
        let mut receivers = vec![SmallVec::<[Stamp; 1]>::new(); targets.len()];
        let mut cases = Some(Vec::new());
        for group in self.groups(this) {
            let found = self.lookup(&group, KeyClass::Named(key), Purpose::Read);
            let method = match &found.hits[..] {
                [hit, others @ ..]
                    if hit.role != Role::Getter
                        && hit.stamp.is(Kinds::FUNCTION)
                        && requires!(RECEIVER_SETTLES_METHOD = hit.is_sure && others.is_empty()) =>
                {
                    hit.stamp.as_constant().and_then(|_| targets.iter().position(|to| to.functions.stamp == hit.stamp))
                }
                _ => None,
            };
            if let Some(method) = method {
                receivers[method].push(group.stamp.clone());
                cases.iter_mut().for_each(|cases| cases.push((group.test, Some(method))));
                continue;
            }
            cases = None;
            for (to, receivers) in targets.iter().zip(&mut receivers) {
                let may_give = |hit: &super::lookup::Hit| {
                    hit.role == Role::Getter || !hit.stamp.intersection(&to.functions.stamp).is_empty()
                };
                if found.hits.iter().any(may_give) || found.is_trapped() {
                    receivers.push(group.stamp.clone());
                }
            }
        }
        targets.iter_mut().zip(&receivers).for_each(|(to, receivers)| to.this = Stamp::union_all(receivers));
        cases
    }

    /// Calls functions of one shape by `Invoke`.
    pub fn call_directly(&mut self, functions: &Stamp, this: &Stamp, arguments: &[Stamp]) -> (Action, Stamp) {
        let code = self.code_of(sites_of(functions)[0]);
        let overload =
            self.module.functions[code].overloads.iter().find(|(count, _)| *count as usize == arguments.len());
        let function = overload.map_or(code, |&(_, overload)| overload);
        if !self.may_be_called(function) {
            return (Action::Generic, Stamp::EMPTY);
        }
        let instance = self.instance_for(function, this, arguments);
        self.pass(instance, functions, this, arguments, None);
        let callee = if let Some(Constant::Object(site)) = functions.as_constant() { Some(site) } else { None };
        (Action::Invoke { instance, callee }, self.outcome(instance))
    }

    /// Calls through generic entries. `more` stands for any number of further arguments.
    pub fn call_generically(
        &mut self,
        callee: &Stamp,
        this: &Stamp,
        arguments: &[Stamp],
        more: Option<&Stamp>,
    ) -> Stamp {
        if !callee.is(Kinds::FUNCTION) {
            self.raise_type_error();
        }
        let callable = callee.only(Kinds::FUNCTION);
        if callable.sites().is_none() {
            return self.call_pool(this, arguments, more);
        }
        let mut results = SmallVec::<[Stamp; 2]>::new();
        for Group { stamp: functions, .. } in self.groups(&callable) {
            for instance in self.exposed_instances(sites_of(&functions)[0]) {
                self.decision.calls = true;
                self.pass(instance, &functions, this, arguments, more);
                results.push(self.outcome(instance));
            }
        }
        self.join(&results)
    }

    /// An earlier run may have proved that no generic operation runs it, which a wider set of this run does not undo.
    fn may_be_called(&self, function: FunctionId) -> bool {
        self.module.functions[function].exposed && !self.graphs[function].is_empty()
    }

    /// The instances behind the generic entry of a site's functions: its own, and those of its overloads.
    pub fn exposed_instances(&mut self, function: SiteId) -> SmallVec<[InstanceId; 2]> {
        let code = self.code_of(function);
        let overloads = self.module.functions[code].overloads.iter().map(|&(_, overload)| overload);
        let all: SmallVec<[FunctionId; 2]> =
            [code].into_iter().chain(overloads).filter(|&it| self.may_be_called(it)).collect();
        let instances: SmallVec<_> = all.into_iter().map(|function| self.shared_instance(function)).collect();
        instances.iter().for_each(|&instance| self.solution.instances[instance].exposed = true);
        instances
    }

    /// How many parameters come before any rest parameter, and the site of that one's array.
    pub fn parameters_of(&self, instance: InstanceId) -> (u32, Option<SiteId>) {
        let FunctionInstance { function, rest, .. } = self.solution.instances[instance];
        (self.module.functions[function].parameters.len() as u32 - u32::from(rest.is_some()), rest)
    }

    pub fn evaluate_invoke(&mut self, function: FunctionId, inputs: &[Stamp]) -> Option<Stamp> {
        let instance =
            self.instance_for(function, &inputs[Function::THIS as usize], &inputs[Function::ARGUMENTS as usize..]);
        (0..).zip(inputs).for_each(|(index, input)| self.write(FlowPlace::Parameter(instance, index), input));
        let dispatch = Some(Dispatch::always(Action::Invoke { instance, callee: None }));
        self.decide(Decision { dispatch, ..Decision::default() });
        let result = self.outcome(instance);
        self.is_set(FlowPlace::Returns(instance)).then_some(result)
    }

    fn code_of(&self, function: SiteId) -> FunctionId {
        let ShapeKind::Function { code, .. } = self.module.shape_of(function).kind else { unreachable!("a function") };
        code
    }

    fn pass(&mut self, to: InstanceId, callee: &Stamp, this: &Stamp, arguments: &[Stamp], more: Option<&Stamp>) {
        let (named, rest) = self.parameters_of(to);
        let mut given = [callee, this].into_iter().chain(arguments);
        let missing = more.cloned().unwrap_or_else(|| Stamp::of(Kinds::UNDEFINED));
        (0..named).for_each(|index| self.write(FlowPlace::Parameter(to, index), given.next().unwrap_or(&missing)));
        if let Some(rest) = rest {
            self.write(FlowPlace::Parameter(to, named), &Stamp::of_site(rest));
            given.chain(more).for_each(|argument| self.write(ObjectPart::Elements.of(rest), argument));
        }
    }

    fn outcome(&mut self, instance: InstanceId) -> Stamp {
        let thrown = self.read(FlowPlace::Thrown(instance));
        self.raise(&thrown);
        self.read(FlowPlace::Result(instance))
    }

    pub fn shared_instance(&mut self, function: FunctionId) -> InstanceId {
        let known = self.cloning.instances.get(&(function, CallContext::Shared)).copied();
        let instance = known.unwrap_or_else(|| self.new_instance(function, None));
        self.cloning.instances.insert((function, CallContext::Shared), instance);
        instance
    }

    fn instance_for(&mut self, function: FunctionId, this: &Stamp, arguments: &[Stamp]) -> InstanceId {
        let key = (function, self.use_of(function, this, arguments));
        if let Some(&known) = self.cloning.instances.get(&key) {
            return known;
        }
        let instances = &self.solution.instances;
        let mut callers = std::iter::successors(Some(self.at.instance), |&caller| instances[caller].caller);
        let recursive = callers.find(|&caller| instances[caller].function == function);
        let instance = match recursive {
            _ if key.1 == CallContext::Shared => return self.shared_instance(function),
            Some(caller) => caller,
            None if self.cloning.affords(&key, self.graphs[function].size()) => {
                self.new_instance(function, Some(self.at.instance))
            }
            None => self.shared_instance(function),
        };
        self.cloning.instances.insert(key, instance);
        instance
    }

    fn use_of(&mut self, function: FunctionId, this: &Stamp, arguments: &[Stamp]) -> CallContext {
        if !self.cloning.is_on() || !self.plan(function).worth_cloning {
            return CallContext::Shared;
        }
        let size = self.graphs[function].size();
        let takes = |kinds| arguments.iter().any(|argument| argument.may_be(kinds));
        let receivers: Vec<SiteId> =
            this.sites().into_iter().flatten().copied().filter(|site| !site.is_static()).collect();
        // A clone would know no more of its objects than the shared instance does.
        let objects = || arguments.iter().chain([this]).filter(|each| each.may_be(Kinds::OBJECT));
        if objects().next().is_some() && objects().all(|each| each.sites().is_none()) {
            return CallContext::Shared;
        }
        match self.module.functions[function].is_library() {
            true if this.is(Kinds::PLAIN) && !receivers.is_empty() && !takes(Kinds::FUNCTION) => {
                CallContext::Receivers(receivers)
            }
            true if size <= LARGEST_SMALL_BUILTIN.get() || takes(Kinds::OBJECT) || !receivers.is_empty() => {
                CallContext::Call(self.at)
            }
            false if size <= LARGEST_HELPER.get() && takes(Kinds::FUNCTION) => CallContext::Call(self.at),
            _ => CallContext::Shared,
        }
    }

    /// Keeps apart what different clones allocate, and the containers that different `new`s make.
    pub fn site_for_allocation(&mut self, original: SiteId) -> SiteId {
        if !self.cloning.is_on() {
            return original;
        }
        if let Some(&known) = self.instance().sites.get(&self.at.step) {
            return known;
        }
        let is_library = !self.module.sites[original].position.is_known();
        let splits = (is_library || self.instance().caller.is_some()) && !self.module.is_error(original);
        let site =
            if splits && !self.cloning.claimed.insert(original) { self.module.copy_site(original) } else { original };
        self.solution.instances[self.at.instance].sites.insert(self.at.step, site);
        site
    }
}

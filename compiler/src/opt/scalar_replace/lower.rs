//! Rewrites the members and uses of one web in terms of variables.

use playc_syntax::Position;
use rustc_hash::FxHashMap;

use super::flow::{Replacement, Virtuality, anchor};
use super::variables::{Variable, Variables};
use super::web::{Access, Use, VirtualPart, Web, contents, layout};
use crate::ir::{Comparison, Constant, Graph, KeyId, Kinds, Logic, Module, NodeId, Op, Presence, Stamp};
use crate::tuning::{conditions, requires};

conditions! {
    "scalar-replace":
    NOT_YET_REAL else "it may have escaped already, and must keep its identity";
    ACCESS_NEEDS_OBJECT else "the use also takes the primitive that may stand in its place";
    PART_IS_NO_HOLE else "what is read may be absent, which reads as undefined";
}

/// What a member consists of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum MemberSlot {
    IsVirtual,
    /// The value itself, unless it is virtual.
    Real,
    /// An index into the web's layouts.
    Layout,
    Part(VirtualPart),
}

/// One way to make an object real.
struct Materialization {
    op: Op,
    position: Position,
    /// The parts in order, and whether each is an absent property.
    parts: Vec<(VirtualPart, bool)>,
}

struct Lowering<'a> {
    module: &'a Module,
    graph: &'a mut Graph,
    variables: &'a mut Variables,
    web: &'a Web,
    recipes: Vec<Materialization>,
    /// The slots that something reads, with their stamps.
    slots: Vec<(MemberSlot, Stamp)>,
    declared: FxHashMap<(usize, MemberSlot), Variable>,
    dead: Vec<NodeId>,
}

/// Gives the nodes that must go once the variables are resolved. Nothing else uses them.
pub fn lower(module: &Module, graph: &mut Graph, variables: &mut Variables, plan: &Replacement) -> Vec<NodeId> {
    let web = &plan.web;
    let recipes = web.layouts.iter().map(|&allocation| {
        let (op, absent) = layout(module, graph, allocation);
        let parts = contents(module, graph, allocation).into_iter().flatten();
        Materialization {
            op,
            position: graph[allocation].position,
            parts: parts.map(|(part, _)| (part, absent.contains(&part))).collect(),
        }
    });
    let (recipes, slots) = (recipes.collect(), slots(graph, plan));
    let mut dead: Vec<NodeId> = web.aliases.keys().copied().collect();
    dead.sort_unstable();
    let mut lowering = Lowering { module, graph, variables, web, recipes, slots, declared: FxHashMap::default(), dead };
    for (each, &state) in web.uses.iter().zip(&plan.states).rev().filter(|(each, _)| each.access != Access::Escape) {
        lowering.access(each, state);
    }
    for (each, &state) in web.uses.iter().zip(&plan.states).filter(|(each, _)| each.access == Access::Escape) {
        lowering.escape(each, state);
    }
    // Last of all, so that copies end up last in their blocks and definitions first.
    for (member, &node) in web.members.iter().enumerate() {
        match lowering.graph[node].op {
            Op::Phi => lowering.merge(member, node),
            _ => lowering.allocate(member, node),
        }
    }
    lowering.dead
}

fn slots(graph: &Graph, plan: &Replacement) -> Vec<(MemberSlot, Stamp)> {
    let web = &plan.web;
    let escapes = web.escapes().next().is_some();
    let is_read = |part| {
        escapes || web.uses.iter().any(|each| matches!(each.access, Access::Load(it) | Access::Has(it) if it == part))
    };
    let parts = web.parts.iter().filter(|(part, _)| is_read(**part));
    let mut slots: Vec<_> = parts.map(|(&part, stamp)| (MemberSlot::Part(part), stamp.clone())).collect();
    if web.layouts.len() > 1 {
        slots.push((MemberSlot::Layout, Stamp::integers(0.0, web.layouts.len() as f64 - 1.0)));
    }
    if escapes || plan.states.iter().any(|&state| state != Virtuality::VIRTUAL) {
        let (phis, allocations): (Vec<NodeId>, Vec<NodeId>) =
            web.members.iter().partition(|&&member| graph[member].op == Op::Phi);
        let others = phis.iter().flat_map(|&phi| graph.inputs(phi)).filter(|input| !web.aliases.contains_key(input));
        let real = others.chain(allocations.iter().filter(|_| escapes)).map(|&node| &graph[node].stamp);
        slots.extend([(MemberSlot::IsVirtual, Stamp::of(Kinds::BOOLEAN)), (MemberSlot::Real, Stamp::union_all(real))]);
    }
    slots
}

impl Lowering<'_> {
    fn variable(&mut self, member: usize, slot: MemberSlot) -> Option<Variable> {
        let (_, stamp) = self.slots.iter().find(|(each, _)| *each == slot)?;
        Some(*self.declared.entry((member, slot)).or_insert_with(|| self.variables.declare(stamp)))
    }

    fn get(&mut self, anchor: NodeId, member: usize, slot: MemberSlot) -> NodeId {
        let variable = self.variable(member, slot).expect("what is read has a slot");
        self.variables.read(self.graph, anchor, variable)
    }

    fn copy(&mut self, anchor: NodeId, member: usize, slot: MemberSlot) -> NodeId {
        let variable = self.variable(member, slot).expect("what is copied has a slot");
        self.variables.copy(self.graph, anchor, variable)
    }

    fn set(&mut self, anchor: NodeId, member: usize, slot: MemberSlot, value: NodeId) {
        if let Some(variable) = self.variable(member, slot) {
            self.variables.set(self.graph, anchor, variable, value);
        }
    }

    fn boolean(&mut self, value: bool) -> NodeId {
        self.graph.constant(Constant::Boolean(value))
    }

    /// Puts a branch before `anchor`. Gives the ends of its two ways, which meet again at the anchor.
    fn fork(&mut self, anchor: NodeId, condition: NodeId) -> [NodeId; 2] {
        let graph = &mut *self.graph;
        let (block, position) = (graph.block_of(anchor), graph[anchor].position);
        let (join, ways) = (graph.split_before(anchor), [graph.add_block(), graph.add_block()]);
        graph.terminate(block, Op::Branch, &[condition], &ways, position);
        ways.map(|way| graph.terminate(way, Op::Jump, &[], &[join], position))
    }

    fn join(&mut self, anchor: NodeId, values: [NodeId; 2]) -> NodeId {
        self.graph.add_phi(self.graph.block_of(anchor), &values)
    }

    fn allocate(&mut self, member: usize, node: NodeId) {
        let given = contents(self.module, self.graph, node).expect("a member is small");
        let own = layout(self.module, self.graph, node);
        for (slot, _) in self.slots.clone() {
            let value = match slot {
                MemberSlot::IsVirtual => self.boolean(true),
                MemberSlot::Layout => {
                    let index = self.web.layouts.iter().position(|&each| layout(self.module, self.graph, each) == own);
                    self.graph.number(index.expect("the web lists every layout") as f64)
                }
                MemberSlot::Part(part) if let Some(&(_, value)) = given.iter().find(|each| each.0 == part) => {
                    value.unwrap_or_else(|| self.graph.constant(Constant::Hole))
                }
                MemberSlot::Part(_) | MemberSlot::Real => self.graph.constant(Constant::Unset),
            };
            self.set(node, member, slot, value);
        }
    }

    fn merge(&mut self, member: usize, phi: NodeId) {
        let block = self.graph.block_of(phi);
        let ways: Vec<_> =
            self.graph.inputs(phi).iter().copied().zip(self.graph.predecessors(block).iter().copied()).collect();
        for (slot, stamp) in self.slots.clone() {
            let inputs = ways.iter().map(|&(input, from)| match (self.web.aliases.get(&input), slot) {
                (Some(&source), _) => self.copy(self.graph.terminator(from), source, slot),
                (None, MemberSlot::IsVirtual) => self.boolean(false),
                (None, MemberSlot::Real) => input,
                (None, MemberSlot::Layout | MemberSlot::Part(_)) => self.graph.constant(Constant::Unset),
            });
            let inputs: Vec<NodeId> = inputs.collect();
            let merged = self.graph.add_phi(block, &inputs);
            self.graph[merged].stamp = stamp.without(Kinds::UNSET);
            self.set(self.graph.top(block), member, slot, merged);
        }
    }

    /// The member's value where it is not virtual, with what is known of the name that the use has for it.
    fn real(&mut self, anchor: NodeId, each: &Use) -> NodeId {
        let known = self.graph[self.graph.input(each.node, each.index)].stamp.clone();
        // The frame of a coroutine takes variables that have no value yet.
        let take = if known.may_be(Kinds::UNSET) { Self::copy } else { Self::get };
        let real = take(self, anchor, each.member, MemberSlot::Real);
        self.graph[real].stamp = self.graph[real].stamp.intersection(&known);
        real
    }

    fn escape(&mut self, each: &Use, state: Virtuality) {
        let anchor = anchor(self.graph, each);
        if state.contains(Virtuality::VIRTUAL) {
            let mut place = anchor;
            if !requires!(NOT_YET_REAL = state == Virtuality::VIRTUAL) {
                let is_virtual = self.get(anchor, each.member, MemberSlot::IsVirtual);
                place = self.fork(anchor, is_virtual)[0];
            }
            let (object, no) = (self.materialize(place, each.member, 0), self.boolean(false));
            self.set(place, each.member, MemberSlot::Real, object);
            self.set(place, each.member, MemberSlot::IsVirtual, no);
        }
        let real = self.real(anchor, each);
        self.graph.set_input(each.node, each.index, real);
    }

    fn has_layout(&mut self, anchor: NodeId, member: usize, index: usize) -> NodeId {
        let inputs = [self.get(anchor, member, MemberSlot::Layout), self.graph.number(index as f64)];
        self.graph.insert_before(anchor, Op::Compare(Comparison::Equal), &inputs)
    }

    /// Makes the object, which has one of the layouts from `first` on.
    fn materialize(&mut self, anchor: NodeId, member: usize, first: usize) -> NodeId {
        if first + 1 == self.recipes.len() {
            return self.make(anchor, member, first);
        }
        let condition = self.has_layout(anchor, member, first);
        let [yes, no] = self.fork(anchor, condition);
        let objects = [self.make(yes, member, first), self.materialize(no, member, first + 1)];
        self.join(anchor, objects)
    }

    fn make(&mut self, anchor: NodeId, member: usize, index: usize) -> NodeId {
        let Materialization { op, position, ref parts } = self.recipes[index];
        let inputs = parts.clone().into_iter().map(|(part, is_absent)| {
            if is_absent {
                return self.graph.constant(Constant::Hole);
            }
            let value = self.copy(anchor, member, MemberSlot::Part(part));
            if let VirtualPart::Field(field) = part {
                let field = &self.module.fields[field];
                let held = self.graph[value].stamp.intersection(&field.holder.stamp);
                self.graph[value].stamp = if field.key == KeyId::CONTENTS { held } else { held.without(Kinds::HOLE) };
            }
            value
        });
        let inputs: Vec<NodeId> = inputs.collect();
        let object = self.graph.insert_before(
            anchor,
            if let Op::NewSized(site) = op { Op::NewArray(site) } else { op },
            &inputs,
        );
        self.graph[object].position = position;
        object
    }

    fn access(&mut self, each: &Use, mut state: Virtuality) {
        let (node, op) = (each.node, self.graph[each.node].op);
        let needs_object = !op.is_pure() && !matches!(op, Op::Check(_) | Op::IsExtensible);
        if state.contains(Virtuality::VIRTUAL | Virtuality::PRIMITIVE) && requires!(ACCESS_NEEDS_OBJECT = needs_object)
        {
            state -= Virtuality::PRIMITIVE;
        }
        let value = match state {
            Virtuality::VIRTUAL => self.on_virtual(node, each),
            _ if each.access == Access::Check => return self.keep_check(each, state),
            _ if state.contains(Virtuality::VIRTUAL) => self.on_either(each),
            _ => {
                let real = self.real(node, each);
                return self.graph.set_input(node, each.index, real);
            }
        };
        match value {
            Some(value) => self.graph.rewrite(node, Op::Narrow, &[value]),
            None => self.dead.push(node),
        }
    }

    /// The check stays where it is, since it may be guarded. Any object can stand in for a virtual one.
    fn keep_check(&mut self, each: &Use, state: Virtuality) {
        let node = each.node;
        let value = if state.contains(Virtuality::VIRTUAL) {
            let is_virtual = self.get(node, each.member, MemberSlot::IsVirtual);
            let [_, no] = self.fork(node, is_virtual);
            let values =
                [self.graph.constant(Constant::Object(self.module.builtins().error_prototype)), self.real(no, each)];
            self.join(node, values)
        } else {
            self.real(node, each)
        };
        self.graph.set_input(node, 0, value);
        self.graph[node].stamp = self.graph[node].stamp.union(&self.graph.derived_stamp(node));
        self.dead.retain(|&dead| dead != node);
    }

    fn on_either(&mut self, each: &Use) -> Option<NodeId> {
        let node = each.node;
        let is_virtual = self.get(node, each.member, MemberSlot::IsVirtual);
        let [yes, no] = self.fork(node, is_virtual);
        let first = self.on_virtual(yes, each);
        let mut inputs = self.graph.inputs(node).to_vec();
        inputs[each.index] = self.real(no, each);
        let second = self.graph.insert_before(no, self.graph[node].op, &inputs);
        self.graph[second].stamp = self.graph[node].stamp.clone();
        first.map(|first| self.join(node, [first, second]))
    }

    /// `None` if the use has no value.
    fn on_virtual(&mut self, anchor: NodeId, each: &Use) -> Option<NodeId> {
        let (node, member) = (each.node, each.member);
        Some(match each.access {
            Access::Known(ref constant) => self.graph.constant(constant.clone()),
            Access::Identity => self.boolean(false),
            Access::Load(part) => {
                let value = self.get(anchor, member, MemberSlot::Part(part));
                let shows_hole = matches!(self.graph[node].op, Op::LoadField(_, Presence::Sure));
                if shows_hole { value } else { self.undefined_for_hole(anchor, value) }
            }
            Access::Has(part) => {
                let value = self.get(anchor, member, MemberSlot::Part(part));
                self.graph.insert_before(anchor, Op::Is(Kinds::VALUE), &[value])
            }
            Access::HasShape => self.has_shape(anchor, member, self.graph[node].op),
            Access::Store(part) => {
                self.set(anchor, member, MemberSlot::Part(part), *self.graph.inputs(node).last()?);
                return None;
            }
            Access::Check | Access::Ignored | Access::Escape => return None,
        })
    }

    fn undefined_for_hole(&mut self, anchor: NodeId, value: NodeId) -> NodeId {
        if requires!(PART_IS_NO_HOLE = !self.graph[value].stamp.may_be(Kinds::HOLE)) {
            return value;
        }
        let is_hole = self.graph.insert_before(anchor, Op::Is(Kinds::HOLE), &[value]);
        let [_, otherwise] = self.fork(anchor, is_hole);
        let present = self.graph.insert_before(otherwise, Op::Narrow, &[value]);
        self.graph[present].stamp = self.graph[value].stamp.without(Kinds::HOLE);
        let undefined = self.graph.constant(Constant::Undefined);
        self.join(anchor, [undefined, present])
    }

    fn has_shape(&mut self, anchor: NodeId, member: usize, test: Op) -> NodeId {
        let passes = |recipe: &Materialization| {
            recipe.op.site().is_some_and(|site| test == Op::HasShape(self.module.sites[site].shape))
        };
        let passing: Vec<usize> = (0..self.recipes.len()).filter(|&index| passes(&self.recipes[index])).collect();
        if passing.is_empty() || passing.len() == self.recipes.len() {
            return self.boolean(!passing.is_empty());
        }
        let tests: Vec<NodeId> = passing.into_iter().map(|index| self.has_layout(anchor, member, index)).collect();
        tests[1..]
            .iter()
            .fold(tests[0], |any, &test| self.graph.insert_before(anchor, Op::Logic(Logic::Or), &[any, test]))
    }
}

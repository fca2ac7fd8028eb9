//! What the back end works out once for a whole module.

use std::ops::Range;

use cranelift_entity::{EntitySet, SecondaryMap};
use playc_syntax::Service;

use super::Options;
use crate::ir::{Function, FunctionId, Graph, Kinds, Module, Op, Repr, ShapeId, SiteId, Stamp};

/// Shapes are numbered in this order, so that a kind of object is a range of numbers.
pub const OBJECT_KINDS: [Kinds; 4] = [Kinds::ARRAY, Kinds::TYPED, Kinds::FUNCTION, Kinds::PLAIN];

pub struct ProgramFacts<'a> {
    pub module: &'a Module,
    pub options: &'a Options,
    /// By number.
    pub shapes: Vec<ShapeId>,
    numbers: SecondaryMap<ShapeId, u32>,
    /// How each parameter is passed. One that its function ignores is not.
    pub parameters: SecondaryMap<FunctionId, Vec<Repr>>,
    /// Functions that are known to run no more than once.
    pub run_once: EntitySet<FunctionId>,
    pub has_tasks: bool,
    pub has_generic_calls: bool,
    pub has_frame_objects: bool,
    /// The functions whose text the program may ask for.
    pub shown_sources: Stamp,
}

impl<'a> ProgramFacts<'a> {
    pub fn new(module: &'a Module, options: &'a Options) -> Self {
        let of_kind = |kinds| module.shapes.iter().filter(move |(_, shape)| shape.kind.kinds() == kinds);
        let shapes: Vec<ShapeId> = OBJECT_KINDS.into_iter().flat_map(of_kind).map(|(id, _)| id).collect();
        let mut numbers = SecondaryMap::new();
        (0..).zip(&shapes).for_each(|(number, &shape)| numbers[shape] = number);
        let graphs = || module.functions.values().map(|function| &function.graph);
        let (mut has_tasks, mut has_generic_calls, mut has_frame_objects) = (false, false, false);
        let mut shown_sources = Vec::new();
        for (graph, node) in graphs().flat_map(|graph| graph.all_nodes().map(move |node| (graph, node))) {
            has_frame_objects |= graph[node].in_frame;
            match graph[node].op {
                Op::Parallel => has_tasks = true,
                Op::Call => has_generic_calls = true,
                Op::Service(Service::SourceOf, _) => shown_sources.push(&graph[graph.input(node, 0)].stamp),
                _ => {}
            }
        }
        Self {
            module,
            options,
            shapes,
            numbers,
            parameters: module.functions.iter().map(|(id, function)| (id, passed(function))).collect(),
            run_once: module.run_once(),
            has_tasks,
            has_generic_calls,
            has_frame_objects,
            shown_sources: Stamp::union_all(shown_sources),
        }
    }

    pub fn shape_number(&self, shape: ShapeId) -> u32 {
        self.numbers[shape]
    }

    pub fn site_number(&self, site: SiteId) -> u32 {
        self.numbers[self.module.sites[site].shape]
    }

    /// The numbers of the shapes of one kind of object.
    pub fn numbers_of(&self, kind: Kinds) -> Range<u32> {
        let place = |kinds| OBJECT_KINDS.iter().position(|&each| each == kinds);
        let place_of = |&shape: &ShapeId| place(self.module.shapes[shape].kind.kinds());
        let start = self.shapes.partition_point(|shape| place_of(shape) < place(kind));
        start as u32..self.shapes.partition_point(|shape| place_of(shape) <= place(kind)) as u32
    }
}

fn passed(function: &Function) -> Vec<Repr> {
    let (graph, mut reprs) = (&function.graph, vec![Repr::Unused; function.parameters.len()]);
    for node in function.is_live().then(|| graph.nodes(Graph::ENTRY)).into_iter().flatten() {
        if let Op::Parameter(index) = graph[node].op
            && graph.use_count(node) > 0
        {
            reprs[index as usize] = function.parameters[index as usize].repr;
        }
    }
    reprs
}

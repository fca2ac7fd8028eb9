//! The graph IR.
//!
//! A function is a graph of nodes in SSA form. Each node has a place on the chain of one block. For a pure node the
//! place is only where it happens to stand: passes move it wherever its inputs allow. Every value is
//! a JavaScript value at every stage; a [`Repr`] says only how the back end holds it.
//!
//! The verifier checks these invariants:
//! - A block is its phis, then its other nodes, then one terminator. Constants and parameters stand in the entry.
//! - No critical edges: each successor of a `Branch` or an `Attempt` has that one predecessor, and no phis.
//! - Loops are reducible. A header has two predecessors: the way in, then the back edge.
//! - A tuple goes from a `Tuple` to a `Return`, and from an `Invoke` to its `Part`s, and nowhere else.
//! - A node that throws leaves the function, unless an `Attempt` follows it directly. Then control goes to the
//!   attempt's second successor, which begins with `Caught`.
//!
//! The graph interpreter checks these:
//! - A stamp holds *at its node's place*: it may rest on the tests that lead there. [`Graph::hoist`] therefore drops it.
//! - What an [`Op`] requires of its inputs is likewise true at its place, though their own stamps may not show it.

mod cfg;
mod constant;
mod edit;
mod effects;
mod facts;
mod fold;
mod graph;
mod heap;
mod module;
mod numeric;
mod once;
mod op;
mod operations;
mod print;
mod services;
mod shapes;
mod shared;
mod ssa;
mod stamp;
mod transfer;
mod verify;

pub use cfg::{Cfg, Loop, LoopId, Loops};
pub use constant::{Constant, ConstantId};
pub use edit::Copies;
pub use effects::{Effects, Memory};
pub use facts::{Fact, Relation};
pub use fold::TYPE_NAMES;
pub use graph::{Assumption, BlockId, Graph, Moment, Node, NodeId};
pub use heap::{
    Builtins, Field, FieldId, FunctionTrait, KeyId, PropertyKey, Prototype, Role, Shape, ShapeId, ShapeKind, Site,
    SiteId, Sites, Slot,
};
pub use module::{Function, FunctionId, Global, GlobalId, Holder, Module, Nature, Repr};
pub use numeric::{LARGEST_INT, LARGEST_SAFE, MAX_LENGTH, to_int32};
pub use op::{
    Arithmetic, Bounds, Comparison, Inputs, Logic, Objection, OpClass, Presence, Proof, Throws, fold, is_total,
    transfer,
};
pub use operations::Op;
pub use services::Refusal;
pub use shapes::{Arrival, NewSlot};
pub use shared::{Fingerprint, Shared};
pub use ssa::Definitions;
pub use stamp::{Kinds, Stamp};
pub use verify::{VerifyError, verify};

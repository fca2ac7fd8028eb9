//! Partial scalar replacement: an object's fields become values, and the object is made only where it escapes.
//!
//! ```text
//! v2 = New(Reading) v1                    v4 = Add v1 1
//! v3 = LoadField(value) v2                Branch v5 ? { v2 = New(Reading) v4; Push alarms v2 }
//! StoreField(value) v2 (Add v3 1)  ->     Return v4
//! Branch v5 ? { Push alarms v2 }
//! Return v4
//! ```
//!
//! A [`web`] is a set of allocations and the phis that merge them. Each member is at any moment either *virtual*, a set
//! of [`variables`] for its fields, or *real*. An escape makes it real, once, so identity is kept. [`flow`] finds which
//! it is at each use; where both are possible, a flag decides at run time. [`lower`] then rewrites the uses.
//!
//! A phi copies the variables of its input. That is sound if the input is dead from there on, or if nothing in the web
//! is written, compared or let out after a copy. Otherwise the allocations are taken one by one, and escape at the phi.
//!
//! An object that another holds comes apart in a later round, once its holder has. One that is returned comes apart
//! once [`results`] has made its callers take its fields.

mod flow;
mod lower;
mod results;
mod variables;
mod web;

use cranelift_entity::EntitySet;

use super::escape::allocation_name;
use super::{Context, Pass, Phase, RunsOn};
use crate::ir::{FunctionId, Graph, Module, NodeId, Shared};
use crate::tuning::{conditions, last_unmet, requires, thresholds};

use flow::{Planner, Replacement};
use variables::Variables;
use web::{Access, Web};

pub const PASS: Pass = Pass {
    name: "scalar-replace",
    phase: Phase::Semantic,
    summary: "turns the fields of objects, small arrays and closures into values, and allocates only where they escape",
    rules: || vec!["whole", "merged", "partial", "returned"],
    run: RunsOn::Module(run),
};

conditions! {
    "scalar-replace":
    HOLDER_STAYS else "it is stored in an object that comes apart in the same round";
    COMPARED_WITH_NO_OTHER_WEB else "it is compared with an object that comes apart in the same round";
}

thresholds! {
    "scalar-replace":
    /// How deeply nested the objects are that one run takes apart.
    MOST_ROUNDS = 8;
}

fn run(module: &mut Module, context: &mut Context) {
    results::run(module, context);
    context.each_function(module, replace);
}

fn replace(module: &Module, function: FunctionId, graph: &mut Shared<Graph>, context: &mut Context) {
    for _ in 0..MOST_ROUNDS.get() {
        let mut plans = plans(module, context, graph);
        plans.retain(|plan| allow(module, context, function, graph, &plan.web));
        if plans.is_empty() {
            return;
        }
        let mut variables = Variables::new(graph);
        // From last to first, so that splitting blocks takes linear time.
        let dead: Vec<NodeId> =
            plans.iter().rev().flat_map(|plan| lower::lower(module, graph, &mut variables, plan)).collect();
        variables.resolve(graph);
        for node in dead {
            if graph.contains(node) {
                graph.unguard(node);
                graph.remove(node);
            }
        }
        graph.tidy(module);
    }
}

/// The webs that can be replaced together.
fn plans(module: &Module, context: &mut Context, graph: &Graph) -> Vec<Replacement> {
    let mut planner = None;
    let mut plan = |web: Option<Web>| {
        let web = web.filter(|web| !web.escapes_at_once(graph))?;
        planner.get_or_insert_with(|| Planner::new(graph)).plan(web)
    };
    let mut plans = Vec::new();
    let mut seen = EntitySet::new();
    for node in
        graph.all_nodes().filter(|&node| graph[node].op.site().is_some() && web::is_candidate(module, graph, node))
    {
        if seen.contains(node) || web::is_given_away_at_once(graph, node) {
            continue;
        }
        let members = web::connected(module, graph, node);
        seen.extend(members.iter().copied());
        match last_unmet(|| plan(Web::new(module, graph, &members))) {
            (Some(whole), _) => plans.push(whole),
            (None, _) if members.len() == 1 => {}
            (None, unmet) => {
                let what = || format!("{} is not replaced where paths meet", allocation_name(module, graph[node].op));
                context.remark_unmet(graph[node].position, unmet, what);
                let allocations = members.iter().filter(|&&member| web::is_candidate(module, graph, member));
                plans.extend(allocations.filter_map(|&allocation| plan(Web::new(module, graph, &[allocation]))));
            }
        }
    }
    // What escapes only into an object that is about to go may not escape at all.
    let mut going = EntitySet::new();
    for web in plans.iter().map(|plan| &plan.web) {
        going.extend(web.members.iter().copied());
        going.extend(web.uses.iter().filter(|each| matches!(each.access, Access::Store(_))).map(|each| each.node));
    }
    plans.retain(|plan| requires!(HOLDER_STAYS = !plan.web.escapes().any(|escape| going.contains(escape.node))));
    // One web at a time may rewrite a comparison.
    let mut compared = EntitySet::new();
    plans.retain(|plan| {
        let mut comparisons = plan.web.uses.iter().filter(|each| each.access == Access::Identity);
        comparisons.all(|each| {
            let is_first = compared.insert(each.node);
            requires!(COMPARED_WITH_NO_OTHER_WEB = is_first)
        })
    });
    plans
}

fn allow(module: &Module, context: &mut Context, function: FunctionId, graph: &Graph, web: &Web) -> bool {
    let escape = web.escapes().next().map(|escape| graph[escape.node].position);
    let rule = match escape {
        Some(_) => "partial",
        None if web.members.len() > 1 => "merged",
        None => "whole",
    };
    let allowed = context.allow(module, function, rule, graph[web.members[0]].position);
    for &member in web.members.iter().filter(|&&member| allowed && graph[member].op.site().is_some()) {
        context.remark(graph[member].position, || {
            let name = allocation_name(module, graph[member].op);
            match escape {
                Some(position) if position.is_known() => {
                    format!("{name} is made only where it escapes (line {})", position.line)
                }
                Some(_) => format!("{name} is made only where it escapes"),
                None => format!("{name} is replaced by its fields: it does not escape"),
            }
        });
    }
    allowed
}

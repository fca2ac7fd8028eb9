//! Bugs that are one of the compiler's own passes with some conditions forgotten.
//!
//! Unlike `waive:`, each is a pass of its own, which a variant can leave out and `blame` can name.

use playc::internals::ir::Module;
use playc::internals::opt::{Context, Pass, Phase, RunsOn, find_pass};

use super::{Damage, Fault, find_condition};

macro_rules! forgetful_passes {
    ($($name:literal after $after:literal: $forgotten:expr, $summary:literal;)+) => {
        pub(super) const FAULTS: &[Fault] = &[$(Fault {
            name: $name,
            summary: $summary,
            damage: Damage::Pass {
                after: $after,
                pass: Pass {
                    name: $name,
                    phase: Phase::Semantic,
                    summary: $summary,
                    rules: || vec![$name],
                    run: RunsOn::Module(|module, context| run_again(module, context, $name, $after, &$forgotten)),
                },
            },
        }),+];
    };
}

forgetful_passes! {
    "lost-minus-zero" after "canonicalize": ["canonicalize/add-zero.not-minus-zero-x"],
        "folds x + 0 to x, though -0 + 0 is 0";
    "zero-minus-x" after "canonicalize": ["canonicalize/subtract-from-zero.not-plus-zero-x"],
        "folds 0 - x to -x, though 0 - 0 is 0";
    "x-minus-x" after "canonicalize": ["canonicalize/subtract-self.finite-x"],
        "folds x - x to 0, though x may be NaN or infinite";
    "nan-equals-itself" after "canonicalize": ["canonicalize/equal-self.not-nan-x", "canonicalize/self-is-not-nan"],
        "folds x === x to true";
    "remainder-by-mask" after "canonicalize": ["canonicalize/remainder-by-power.0-at-most-x"],
        "turns x % 2^k into a mask, though x may be negative";
    "reassociated-sum" after "canonicalize":
        ["canonicalize/add-constants.exact-x", "canonicalize/add-constants.exact-c", "canonicalize/add-constants.exact-d"],
        "adds up the constants of (x + a) + b, though sums round";
    "product-with-zero" after "canonicalize": ["canonicalize/multiply-by-zero.not-minus-zero-x-0"],
        "folds x * 0 to 0 for a finite x, which may be negative";
    "undone-addition" after "canonicalize": ["canonicalize/undo-addition.exact-a", "canonicalize/undo-addition.exact-b"],
        "folds (a + b) - b to a, though the sum rounds";
    "undone-subtraction" after "canonicalize":
        ["canonicalize/undo-subtraction.exact-a", "canonicalize/undo-subtraction.exact-b"],
        "folds (a - b) + b to a, though the difference rounds";
    "cancelled-minuend" after "canonicalize":
        ["canonicalize/subtract-minuend.exact-a", "canonicalize/subtract-minuend.exact-b"],
        "turns (a - b) - a into 0 - b, though the difference rounds";
    "summed-shifts" after "canonicalize":
        [
            "canonicalize/shift-left-twice.c-d-below-32",
            "canonicalize/shift-right-twice.c-d-below-32",
            "canonicalize/shift-unsigned-twice.c-d-below-32",
        ],
        "adds the counts of two shifts, though the sum is taken modulo 32";
    "stale-elements" after "hoist": ["hoist/elements-stay-in-place"],
        "reads an array's length and elements before a loop that may change its length";
    "load-over-store" after "load-elim": ["alias/sites-are-apart"],
        "reuses a loaded value across a store through another name";
    "load-over-call" after "load-elim": ["load-elim/no-call-writes"],
        "reuses a loaded value across a call that writes it";
    "stale-length" after "load-elim": ["alias/store-keeps-length"],
        "reuses an array's length across a store that may change it";
    "bounds-off-by-one" after "conditions": ["conditions/index-is-not-the-length"],
        "drops the bounds check of a[i] where i <= a.length is tested";
}

fn run_again(module: &mut Module, context: &mut Context, name: &'static str, pass: &str, forgotten: &[&str]) {
    let (mut tuning, made_before) = (context.settings.tuning.clone(), context.transformations.len());
    tuning.waived.extend(forgotten.iter().map(|name| find_condition(name).expect("the compiler declares it")));
    context.start_afresh(module);
    tuning.during(|| find_pass(pass).expect("a row of the table").run.on(module, context));
    // One bug is one cause, whichever of the pass's rules shows it.
    context.transformations[made_before..].iter_mut().for_each(|made| made.rule = name);
}

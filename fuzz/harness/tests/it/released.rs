//! The commands, flags and public items of commit 45c17b8, which every later release must keep.

use std::num::NonZeroUsize;
use std::time::Duration;

use playfuzz::{Campaign, Error, Finding, Kind, Summary};

use crate::workspace::Workspace;

const FAULTS: &str = "
    lost-minus-zero zero-minus-x x-minus-x nan-equals-itself negated-comparison divide-by-shift remainder-by-mask
    reassociated-sum reciprocal-division unmasked-shift merged-zeros product-with-zero undone-addition
    undone-subtraction cancelled-minuend undone-product undone-right-shift swapped-difference x-over-x undone-shift
    summed-shifts truncated-quotient wrapped-abs remainder-of-one unsigned-product infinities-cancel
    signed-unsigned-shift latin1-char-code int32-wrap undefined-as-nan bounds-off-by-one load-over-store
    load-over-call stale-length unseen-escape merged-identity frame-in-array elided-shared-lock swapped-phi-inputs
    skipped-finally dead-zone-unchecked inlined-past-catch inlined-stack-arguments unguarded-dispatch
    hoisted-field-load hoisted-length hoisted-allocation sequential-phis dropped-last-turn ignored-dependence
    clobbered-register logical-shift ignored-parity missing-barrier";

/// Wrong under `--fast-math`.
const PRODUCT: &str = "console.log(1);\nconsole.log(0 * [-1][0]);\n";

#[test]
fn its_faults_keep_their_names() {
    let listed = Workspace::new().run("playfuzz faults", 0);
    for name in FAULTS.split_whitespace() {
        assert!(listed.lines().any(|line| line.split_whitespace().next() == Some(name)), "{name}");
    }
}

#[test]
fn its_variants_work() {
    let workspace = Workspace::new();
    workspace.write("a.js", PRODUCT);
    for words in [
        "O0 stress",
        "O2 without=gvn,licm checked executable",
        "only=infer,unbox limit=2",
        "passes=dce,inline thresholds=1,2,3,4",
        "graph",
        "oracle",
    ] {
        workspace.expect(&format!("playfuzz check a.js --jobs 1 --variant '{words}'"), 0, "1 agreed");
    }
    workspace.expect("playfuzz check a.js --variant against --against 'playfuzz oracle {}'", 0, "1 agreed");
}

#[test]
fn its_commands_work() {
    let workspace = Workspace::new();
    workspace.write("a.js", PRODUCT);
    workspace.expect("playfuzz oracle a.js", 0, "1\n-0\n");
    workspace.expect("playfuzz blame a.js --fast-math --variant O2 --jobs 1", 0, "multiply-by-zero");
    workspace.run("playfuzz reduce a.js --fast-math --variant O2 -o small.js", 0);
    workspace.run("playfuzz reduce a.js --test 'grep -q 0 {}' --output zero.js", 0);
    assert!(["small.js", "zero.js"].iter().all(|name| workspace.read(name).len() < PRODUCT.len()));
    for dialect in ["core", "full", "mixed"] {
        workspace.expect(&format!("playfuzz gen --seed 1 --size 20 --dialect {dialect}"), 0, "console.log");
    }
    workspace.run("playfuzz run --seed 1 --programs 2 --time 9m --size 20 --dialect core --shard 0/1 --out part", 0);
    workspace.run("playfuzz merge part --out all && playfuzz report all && test -s all/report.html", 0);
}

#[test]
fn its_library_works() -> Result<(), Error> {
    let workspace = Workspace::new();
    let mut campaign = Campaign::new(workspace.path("out"));
    (campaign.seed, campaign.programs) = (Some(1_u64), Some(1_u64));
    (campaign.time, campaign.jobs) = (Some(Duration::from_secs(600)), NonZeroUsize::MIN);
    let Summary { programs, discarded, executions, lines, findings, .. } = campaign.run()?;
    assert_eq!((programs, discarded), (1_u64, 0_u64));
    assert!(executions > 1_u64 && lines > 1_u64);

    let fields = |Finding { kind, passes, count, reproducer, .. }| (kind, passes, count, reproducer);
    let found: Vec<(Kind, Vec<String>, u64, std::path::PathBuf)> = findings.into_iter().map(fields).collect();
    assert_eq!(found, []);
    Ok(())
}

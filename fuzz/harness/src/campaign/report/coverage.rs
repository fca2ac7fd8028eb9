//! What a campaign exercised, and what it left out.

use super::markup::{each, escape};
use crate::campaign::tally::{Counts, Tally, rarest_first};

pub fn not_compared(Tally { skips, discards, .. }: &Tally) -> String {
    let lists = [
        ("Skipped", "they could not be given to the other engine, or to the only variant", skips),
        ("Discarded", "they have no right answer to compare with", discards),
    ];
    let lists = each(lists.into_iter().filter(|(.., counts)| !counts.is_empty()), |(title, meaning, counts)| {
        let rows = each(rarest_first(counts).into_iter().rev(), |(reason, count)| {
            format!("<li><b>{count}</b> × {}", escape(reason))
        });
        format!("<h3>{title} <small>{meaning}</small></h3>\n<ul>{rows}</ul>")
    });
    if lists.is_empty() { lists } else { format!("<section id=not-compared><h2>Not compared</h2>\n{lists}</section>") }
}

pub fn exercised(tally: &Tally, programs: u64) -> String {
    let mut tables = each(tally.coverage(), |(title, counts)| {
        let exercised = counts.values().filter(|&&count| count > 0).count();
        table(&format!("{title}: {exercised} of {}", counts.len()), counts, programs)
    });
    if !tally.mutants.is_empty() {
        tables += &table("Mutants, by the origin of their ancestors", &tally.mutants, programs);
    }
    format!(
        "<section id=never><h2>Never exercised</h2>\n{}</section>\n\
         <h2>Coverage <small>programs for each, the rarest first</small></h2>\n{tables}",
        never_exercised(tally)
    )
}

fn never_exercised(Tally { passes, rules, conditions, features, extras, .. }: &Tally) -> String {
    let kinds = [
        ("Passes that changed nothing", passes),
        ("Rules that never fired", rules),
        ("Conditions that were never the only one to fail, so that forgetting one would go unseen", conditions),
        ("Features that no program had", features),
        ("Extra tests that were never made", extras),
    ];
    let list = |(title, counts): (&str, &Counts)| {
        let names: Vec<_> = counts.iter().filter(|(_, count)| **count == 0).map(|(name, _)| name).collect();
        let list = each(&names, |name| format!("<code>{}</code>", escape(name)));
        (!names.is_empty())
            .then(|| format!("<h3>{title} <small>{} of {}</small></h3><p>{list}", names.len(), counts.len()))
    };
    let lists: String = kinds.into_iter().filter_map(list).collect();
    if lists.is_empty() { "<p>Nothing: all that this campaign tries was exercised.".into() } else { lists }
}

fn table(title: &str, counts: &Counts, programs: u64) -> String {
    let rows = each(rarest_first(counts), |(name, count)| {
        format!("<li><span>{}</span><b>{count}</b><meter max={programs} value={count}></meter>", escape(name))
    });
    format!("<details><summary>{title}</summary>\n<ol class=counts>\n{rows}</ol></details>")
}

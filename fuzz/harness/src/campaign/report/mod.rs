//! A campaign as one self-contained HTML page. It has no script, and the verdict comes first.

mod coverage;
mod findings;
mod markup;
mod verdict;

use std::path::{Path, PathBuf};

use self::findings::Replay;
use self::markup::{each, escape};
use self::verdict::ReportHeadline;
use super::folder::{read_summary, replace};
use super::summary::{Identity, Summary};
use super::timeline::{Point, Timeline};
use crate::Error;

/// Writes `report.html`, and gives its path. The campaign may still be running.
pub fn write(folder: &Path) -> Result<PathBuf, Error> {
    let (summary, path) = (read_summary(folder)?, folder.join("report.html"));
    replace(&path, page(&summary, &Replay::new(folder)?).as_bytes(), folder)?;
    Ok(path)
}

fn page(summary: &Summary, replay: &Replay) -> String {
    let ReportHeadline { tone, headline, detail } = ReportHeadline::of(summary);
    format!(
        include_str!("page.html"),
        seed = summary.campaign.seed,
        style = include_str!("style.css"),
        tone = tone.class(),
        headline = headline,
        detail = detail,
        cautions = each(verdict::cautions(summary), |caution| format!("<li>{caution}")),
        index = each(&summary.findings, findings::entry),
        figures = each(summary.figures(), |(label, value)| format!("<div><dt>{label}<dd>{value}</div>")),
        about = escape(&about(summary)),
        builds = each(summary.builds.all(), |stint| format!("<li>{}", escape(&stint.describe()))),
        findings = each(&summary.findings, |finding| findings::article(finding, replay)),
        not_compared = coverage::not_compared(&summary.tally),
        charts = chart("Programs", &summary.timeline, |point| point.programs)
            + &chart("Failing programs", &summary.timeline, |point| point.failures),
        coverage = coverage::exercised(&summary.tally, summary.programs),
    )
}

fn about(Summary { campaign, shards, .. }: &Summary) -> String {
    let Identity { seed, recipe, inject, fast_math, against, variant, corpus, .. } = campaign;
    let kind = format!("dialect {:?}, target {:?}", recipe.dialect, recipe.target).to_lowercase();
    let facts = [
        Some(format!("Seed {seed}, programs of about {} lines, {kind}", recipe.size)),
        (!recipe.without_features.is_empty()).then(|| format!("without {}", recipe.without_features.join(", "))),
        recipe.without_mutants.then(|| "without mutants".into()),
        variant.as_ref().map(|words| format!("only the variant {words}")),
        corpus.as_ref().map(|digest| format!("with the corpus {digest}")),
        inject.as_ref().map(|fault| format!("with the fault {fault} injected")),
        fast_math.then(|| "with --fast-math".into()),
        against.as_ref().map(|command| format!("against {command}")),
        (shards.count > 1).then(|| shards.to_string()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn chart(title: &str, timeline: &Timeline, value: fn(&Point) -> u64) -> String {
    let (seconds, most) = (timeline.seconds(), timeline.points().last().map_or(0, value));
    let points = each(timeline.points(), |point| {
        let (x, y) = (point.seconds / seconds.max(1e-3), value(point) as f64 / most.max(1) as f64);
        format!("{:.1},{:.1} ", 60.0 + 430.0 * x, 170.0 - 160.0 * y)
    });
    format!(
        "<figure><figcaption>{title}</figcaption><svg viewBox=\"0 0 500 195\" role=img aria-label=\"{title}: {most}\">\
         <path d=\"M60 10V170H490\"/><polyline points=\"{points}\"/><text x=54 y=16>{top}</text><text x=54 y=174>0</text>\
         <text x=490 y=188>{seconds:.1} s</text></svg></figure>",
        top = most.max(1),
    )
}

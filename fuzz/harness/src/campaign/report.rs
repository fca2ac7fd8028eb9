//! A campaign as one self-contained HTML page.

use std::fs;
use std::path::{Path, PathBuf};

use super::evidence::{BLAME, DIFFERENCE, ORIGINAL, REDUCED, REPLAY};
use super::finding::Finding;
use super::folder::{read_summary, replace};
use super::summary::{Identity, Summary};
use super::tally::{Counts, rarest_first};
use super::timeline::{Point, Timeline};
use crate::Error;

/// Writes `report.html`, and gives its path. The campaign may still be running.
pub fn write(folder: &Path) -> Result<PathBuf, Error> {
    let path = folder.join("report.html");
    replace(&path, page(folder, &read_summary(folder)?).as_bytes(), folder)?;
    Ok(path)
}

fn page(folder: &Path, summary: &Summary) -> String {
    let Summary { programs, tally, timeline, .. } = summary;
    let figures = each(summary.figures(), |(label, value)| format!("<div><dt>{label}<dd>{value}</div>"));
    let findings = match &summary.findings[..] {
        [] => "<p>None: every variant agreed with the oracle.".into(),
        findings => each(findings, |found| finding(folder, found)),
    };
    let charts = chart("Programs", timeline, |point| point.programs)
        + &chart("Failing programs", timeline, |point| point.failures);
    let coverage = each(tally.coverage(), |(title, counts)| table(title, counts, *programs));
    let discards =
        if tally.discards.is_empty() { String::new() } else { table("Discards", &tally.discards, *programs) };
    format!(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">\n\
         <title>playfuzz: seed {seed}</title>\n<style>\n{style}</style>\n\
         <h1>playfuzz campaign</h1>\n<p>{about}\n<dl>{figures}</dl>\n<h2>Findings</h2>\n{findings}\n\
         <h2>Over time</h2>\n<div class=charts>{charts}</div>\n<h2>Never exercised</h2>\n{never}\n{coverage}{discards}",
        seed = summary.campaign.seed,
        style = include_str!("report.css"),
        about = about(summary),
        never = never_exercised(summary),
    )
}

fn about(Summary { campaign, shards, .. }: &Summary) -> String {
    let Identity { seed, recipe, inject, fast_math, against, compiler, .. } = campaign;
    let facts = [
        Some(format!("{compiler}, seed {seed}, {:?} programs of about {} lines", recipe.dialect, recipe.size)),
        inject.as_ref().map(|fault| format!("with the fault {fault} injected")),
        fast_math.then(|| "with --fast-math".into()),
        against.as_ref().map(|command| format!("against {command}")),
        (shards.count > 1).then(|| shards.to_string()),
    ];
    let missing = shards.missing().filter(|_| shards.merged);
    let warning = missing.map(|missing| format!(" <strong class=never>Missing shards: {missing}.</strong>"));
    escape(&facts.into_iter().flatten().collect::<Vec<_>>().join(", ")) + "." + &warning.unwrap_or_default()
}

fn finding(folder: &Path, finding: &Finding) -> String {
    let home = finding.folder();
    let section = |title: &str, name: &str| match fs::read(folder.join(&home).join(name)) {
        Ok(text) if !text.is_empty() => {
            format!("<h4>{title}</h4><pre>\n{}</pre>", escape(&String::from_utf8_lossy(&text)))
        }
        _ => String::new(),
    };
    let reproducer = section("Reproducer", if finding.reproducer.ends_with(REDUCED) { REDUCED } else { ORIGINAL });
    format!(
        "<article><h3>{title}</h3><p>Programs: {count}. First: number {program}. Variant: <code>{variant}</code>. \
         Replay: <code>sh {replay}</code><div class=sides><div>{reproducer}</div><div>{difference}{blame}</div></div></article>",
        title = escape(&finding.title()),
        count = finding.count,
        program = finding.program,
        variant = escape(&finding.variant),
        replay = home.join(REPLAY).display(),
        difference = section("Difference", DIFFERENCE),
        blame = section("Blame", BLAME),
    )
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
         <text x=490 y=188>{seconds:.0} s</text></svg></figure>",
        top = most.max(1),
    )
}

fn never_exercised(summary: &Summary) -> String {
    let lists = each(summary.tally.coverage(), |(title, counts)| {
        let names = counts.iter().filter(|(_, count)| **count == 0).map(|(name, _)| name);
        let names = each(names, |name| format!("<code class=never>{}</code>", escape(name)));
        if names.is_empty() { names } else { format!("<p>{title}: {names}") }
    });
    if lists.is_empty() { "<p>Nothing: every pass, rule and feature was exercised.".into() } else { lists }
}

fn table(title: &str, counts: &Counts, programs: u64) -> String {
    let rows = each(rarest_first(counts), |(name, count)| {
        let class = if count == 0 { " class=never" } else { "" };
        format!("<li{class}><span>{}</span><b>{count}</b><meter max={programs} value={count}></meter>", escape(name))
    });
    format!("<h2>{title} <small>programs for each, the rarest first</small></h2>\n<ol>\n{rows}</ol>")
}

fn each<T>(items: impl IntoIterator<Item = T>, show: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| show(item) + "\n").collect()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

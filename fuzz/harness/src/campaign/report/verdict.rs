//! What a campaign came to, and how far to trust that.

use super::markup::counted;
use crate::campaign::finding::Finding;
use crate::campaign::summary::Summary;

pub struct ReportHeadline {
    pub tone: Tone,
    pub headline: String,
    pub detail: String,
}

pub enum Tone {
    Clean,
    /// There is nothing new, but that shows less than a clean campaign does.
    Unsure,
    Failed,
}

impl Tone {
    pub fn class(&self) -> &'static str {
        match self {
            Self::Clean => "clean",
            Self::Unsure => "unsure",
            Self::Failed => "failed",
        }
    }
}

impl ReportHeadline {
    pub fn of(summary: &Summary) -> Self {
        let programs = counted(summary.programs, "program");
        let failures: u64 = summary.findings.iter().map(|finding| finding.count).sum();
        let (new, known) = (count(summary, |finding| !finding.known), count(summary, |finding| finding.known));
        let compared = summary.programs.saturating_sub(summary.discarded + summary.skipped);
        let (tone, headline) = match (new, known) {
            (1.., 0) => (Tone::Failed, counted(new, "finding")),
            (1.., 1..) => (Tone::Failed, format!("{}, {known} known", counted(new, "new finding"))),
            (0, 1..) => (Tone::Unsure, format!("No new findings, {known} known")),
            (0, 0) if summary.programs == 0 => (Tone::Unsure, "Empty campaign".into()),
            (0, 0) if compared == 0 => (Tone::Unsure, "No program was compared in full".into()),
            (0, 0) if summary.cut_short || missing_shards(summary).is_some() => {
                (Tone::Unsure, "No findings so far".into())
            }
            (0, 0) => (Tone::Clean, "No findings".into()),
        };
        let detail = match (summary.programs, failures) {
            (0, _) => "No program was checked, so it shows nothing.".into(),
            (_, 0) => format!("{compared} of {programs} agreed in every variant that was tried."),
            (_, _) => format!("{failures} of {programs} failed."),
        };
        Self { tone, headline, detail }
    }
}

/// Each is HTML.
pub fn cautions(summary: &Summary) -> impl Iterator<Item = String> {
    let Summary { cut_short, skipped, discarded, builds, .. } = summary;
    let pending = count(summary, |finding| finding.pending);
    let left_out = [(skipped, "skipped"), (discarded, "discarded")].into_iter().filter(|(count, _)| **count > 0);
    let left_out: Vec<_> = left_out.map(|(&count, fate)| format!("{} {fate}", counted(count, "program"))).collect();
    [
        cut_short.then(|| "<b>Cut short,</b> or still running. The same command resumes it.".into()),
        missing_shards(summary).map(|missing| format!("<b>Missing shards:</b> {missing}.")),
        (pending > 0).then(|| {
            format!("<b>Not yet reduced:</b> {}. Resume the campaign with time to spare.", counted(pending, "finding"))
        }),
        (!left_out.is_empty()).then(|| format!("<a href=\"#not-compared\">Not compared</a>: {}.", left_out.join(", "))),
        builds.unevenness().map(|warning| format!("<a href=\"#builds\">{warning}</a>")),
    ]
    .into_iter()
    .flatten()
}

fn missing_shards(summary: &Summary) -> Option<String> {
    summary.shards.missing().filter(|_| summary.shards.merged)
}

fn count(summary: &Summary, test: fn(&Finding) -> bool) -> u64 {
    summary.findings.iter().filter(|finding| test(finding)).count() as u64
}

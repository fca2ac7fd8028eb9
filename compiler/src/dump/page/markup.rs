//! Puts the page together. The program's text enters it only through [`escaped`] and as JSON.

use std::path::Path;

use indexmap::IndexSet;
use playc_syntax::{Position, Sources};

use super::{Page, SourceLine};
use crate::dump::remarks::Remarks;

/// They share one scope, and the last starts the viewer.
const SCRIPTS: &str = concat!(
    include_str!("assets/elements.js"),
    include_str!("assets/history.js"),
    include_str!("assets/caption.js"),
    include_str!("assets/edges.js"),
    include_str!("assets/graph.js"),
    include_str!("assets/source.js"),
    include_str!("assets/viewer.js"),
);

pub(super) fn document(page: &Page, path: &Path, sources: &Sources, remarks: &Remarks, shows_remarks: bool) -> String {
    // `<` occurs only in strings, where `</script>` or `<!--` would still mean something to the HTML parser.
    let data = serde_json::to_string(page).expect("all keys are strings or numbers").replace('<', "\\u003c");
    format!(
        include_str!("assets/page.html"),
        title = escaped(&path.file_name().unwrap_or_default().to_string_lossy()),
        style = include_str!("assets/style.css"),
        checked = if shows_remarks { "checked" } else { "" },
        steps = page.steps.iter().map(|step| format!("<button>{}</button>", step.name)).collect::<String>(),
        source = listing(sources, remarks),
        data = data,
        scripts = SCRIPTS,
    )
}

fn listing(sources: &Sources, remarks: &Remarks) -> String {
    let mut html = String::new();
    for (file, source) in sources.iter() {
        html += &format!("<h2>{}</h2><ol>\n", escaped(&source.path.to_string_lossy()));
        for (line, text) in (1..).zip(source.text.lines()) {
            let line = Position { file, line, column: 0 };
            html += &format!("<li id=\"{}\"><code>{}</code>", SourceLine::of(line), escaped(text));
            // The page gives no columns, so remarks that differ only in those are one.
            let distinct: IndexSet<_> = remarks.at(line).map(|remark| (remark.pass, &remark.message)).collect();
            html.extend(distinct.into_iter().map(|(pass, message)| {
                format!("<p class=\"remark\" data-pass=\"{pass}\"><b>{pass}</b> {}</p>", escaped(message))
            }));
            html += "</li>\n";
        }
        html += "</ol>\n";
    }
    html
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

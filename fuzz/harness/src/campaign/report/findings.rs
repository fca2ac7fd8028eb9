//! Each finding: its line in the list, its evidence, and the command that replays it.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::markup::{counted, each, escape};
use crate::Error;
use crate::campaign::evidence::{BLAME, DIFFERENCE, ORIGINAL, REDUCED, STDERR};
use crate::campaign::finding::Finding;
use crate::variant::quoted;

/// Of a program or of standard error. The page links to the whole file.
const MOST_CHARACTERS: usize = 50_000;
/// A longer list of seeds starts folded.
const MOST_SEEDS_ON_SHOW: usize = 12;

/// Both paths are absolute: the report may be written from another folder than the campaign was started in.
pub struct Replay {
    playfuzz: PathBuf,
    campaign: PathBuf,
}

impl Replay {
    pub fn new(folder: &Path) -> Result<Self, Error> {
        Ok(Self {
            playfuzz: std::env::current_exe().map_err(Error::file("find", Path::new("playfuzz")))?,
            campaign: folder.canonicalize().map_err(Error::file("find", folder))?,
        })
    }

    fn home(&self, finding: &Finding) -> PathBuf {
        self.campaign.join(finding.folder())
    }

    fn command(&self, finding: &Finding) -> String {
        format!("{} recheck {}", shell_word(&self.playfuzz), shell_word(&self.home(finding)))
    }
}

/// A page holds only text, so bytes that are not UTF-8 go through `printf`.
fn shell_word(path: &Path) -> String {
    let is_plain = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c));
    let mut word = String::new();
    for chunk in path.as_os_str().as_bytes().utf8_chunks() {
        word += &if is_plain(chunk.valid()) { chunk.valid().into() } else { quoted(chunk.valid()) };
        word.extend(chunk.invalid().iter().map(|byte| format!("\"$(printf '\\{byte:o}')\"")));
    }
    word
}

/// Each way in which it is not a new, reduced finding of playc's own: a label, and what that means.
fn states(finding: &Finding) -> impl Iterator<Item = (&'static str, &'static str)> {
    let is_irreducible = !finding.pending && !finding.reproducer.ends_with(REDUCED);
    [
        (finding.known, "known", "The file of --known lists it."),
        (finding.pending, "not yet reduced", "The campaign reduces and blames it when it is resumed."),
        (is_irreducible, "not reduced", "The original program is all that there is."),
        (finding.provisional, "provisional", "It may have the cause of another finding, and --known cannot list it."),
        (finding.by_witness, "by the witness", "The variants agreed with the oracle, and Node did not."),
    ]
    .into_iter()
    .filter_map(|(holds, label, meaning)| holds.then_some((label, meaning)))
}

pub fn entry(finding: &Finding) -> String {
    format!(
        "<li><a href=\"#{id}\">{title}</a> <small>{id}, {programs}</small> {labels}",
        id = escape(&finding.id),
        title = escape(&finding.title()),
        programs = counted(finding.count, "program"),
        labels = each(states(finding), |(label, _)| format!("<mark>{label}</mark>")),
    )
}

pub fn article(finding: &Finding, replay: &Replay) -> String {
    let home = replay.home(finding);
    let read = |name| read(&home, name);
    let variant = match &*finding.variant {
        "" => String::new(),
        words => format!("<p>It fails in the variant <code>{}</code>\n", escape(words)),
    };
    format!(
        "<article id=\"{id}\" class=\"{class}\">\n<h2>{title} <small>{id}</small></h2>\n{states}\
         <p>{programs}, the first being number {first}.\n\
         <p class=replay>Replay it where the campaign was started: <code>{command}</code></p>\n\
         <div class=sides><div>{program}</div><div>{difference}{stderr}</div></div>\n{variant}{blame}{seeds}{files}</article>",
        id = escape(&finding.id),
        class = if finding.known { "unsure" } else { "failed" },
        title = escape(&finding.title()),
        states = each(states(finding), |(label, meaning)| format!("<p><mark>{label}</mark> {meaning}")),
        programs = counted(finding.count, "program"),
        first = finding.program,
        command = escape(&replay.command(finding)),
        program = program(finding, &home),
        difference = section("difference", "Difference", coloured(&read(DIFFERENCE), "  actual:", "  expected:")),
        stderr = section("stderr", "Standard error", beginning(&read(STDERR))),
        blame = section("blame", "Blame", coloured(&read(BLAME), "- ", "+ ")),
        seeds = seeds(finding),
        files = links_to_files(finding, &home),
    )
}

/// A file that is missing reads as empty, since older findings have fewer.
fn read(home: &Path, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(home.join(name)).unwrap_or_default()).into_owned()
}

/// The names of those that are not empty, sorted.
fn files(home: &Path) -> Vec<String> {
    let files = fs::read_dir(home).into_iter().flatten().flatten();
    let files = files.filter(|file| file.metadata().is_ok_and(|file| file.len() > 0));
    let mut names: Vec<_> = files.map(|file| file.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

fn program(Finding { reproducer, pending, .. }: &Finding, home: &Path) -> String {
    let show = |title: &str, name: &str| section("program", title, beginning(&read(home, name)));
    match &*reproducer.file_name().unwrap_or_default().to_string_lossy() {
        REDUCED => show("Reduced program", REDUCED),
        ORIGINAL if *pending && home.join(REDUCED).exists() => show("Smallest program so far", REDUCED),
        ORIGINAL => show("Original program", ORIGINAL),
        entry => {
            let is_import = |name: &String| name != entry && Path::new(name).extension() == reproducer.extension();
            let imports = files(home).into_iter().filter(is_import);
            show(&format!("Main module <small>{}</small>", escape(entry)), entry)
                + &each(imports, |name| show(&format!("Module <small>{}</small>", escape(&name)), &name))
        }
    }
}

fn section(class: &str, title: &str, html: String) -> String {
    // The parser drops one newline after `<pre>`.
    if html.is_empty() { html } else { format!("<h3>{title}</h3><pre class={class}>\n{html}</pre>\n") }
}

fn beginning(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}\n<i>The file has {} more bytes.</i>", escape(&text[..end]), text.len() - end),
        None => escape(text),
    }
}

/// Tells lines by how they start.
fn coloured(text: &str, red: &str, green: &str) -> String {
    let colour = |line: &str| match escape(line) {
        html if line.starts_with(red) => format!("<span class=red>{html}</span>"),
        html if line.starts_with(green) => format!("<span class=green>{html}</span>"),
        html => html,
    };
    text.split_inclusive('\n').map(colour).collect()
}

fn seeds(Finding { seeds, count, .. }: &Finding) -> String {
    format!(
        "<details class=seeds{open}><summary>{recorded}{lost}</summary>{list}\
         <p><code>playfuzz gen --seed SEED</code>, with the campaign's flags, prints the program of a seed.</details>\n",
        open = if seeds.len() <= MOST_SEEDS_ON_SHOW { " open" } else { "" },
        recorded = counted(seeds.len() as u64, "seed"),
        // Format version 1 kept only the first.
        lost = if (seeds.len() as u64) < *count { format!(" on record for {count} programs") } else { String::new() },
        list = each(seeds, |seed| format!("<code>{seed}</code>")),
    )
}

fn links_to_files(finding: &Finding, home: &Path) -> String {
    let folder = escape(&finding.folder().to_string_lossy());
    let links = each(files(home), |name| format!("<a href=\"{folder}/{name}\">{name}</a>", name = escape(&name)));
    format!("<p class=files>Files: {}", if links.is_empty() { format!("<b>{folder} is missing.</b>") } else { links })
}

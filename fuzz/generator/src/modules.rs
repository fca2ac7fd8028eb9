//! One program as several modules that behave as the whole does.
//!
//! Each module first imports the one before it, and the last is the entry, so they run in order. Every other import is
//! of a module that has finished or is waiting, which makes cycles and changes no order. A generated name is unique in
//! its program, so the text alone says who declares it and who needs it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::File;
use crate::dice::Dice;

const DECLARERS: [&str; 8] =
    ["const ", "let ", "var ", "function ", "class ", "abstract class ", "enum ", "const enum "];

/// What a module gains at its top and at its end, and the names that it spells otherwise.
#[derive(Default)]
struct Links<'a> {
    imports: Vec<String>,
    exports: Vec<String>,
    spellings: BTreeMap<&'a str, String>,
    has_default: bool,
}

impl<'a> Links<'a> {
    /// Every module draws on the same few names, so that they clash when the modules are joined.
    fn respell(&mut self, name: &'a str) -> String {
        let spelling = format!("own{}x", self.spellings.len());
        self.spellings.insert(name, spelling.clone());
        spelling
    }
}

pub(crate) struct Linker<'a> {
    pub dice: Dice,
    pub extension: &'a str,
    pub helpers: Vec<&'a str>,
    /// The program prints no function's name.
    pub may_rename: bool,
}

impl Linker<'_> {
    /// The entry comes first.
    pub fn files(mut self, bodies: &[String]) -> Vec<File> {
        let mentions: Vec<BTreeSet<_>> =
            bodies.iter().map(|body| self.names(body).into_iter().map(|span| &body[span]).collect()).collect();
        let mut links: Vec<_> = bodies.iter().map(|_| Links::default()).collect();
        let mut hub = Vec::new();
        for name in mentions.iter().flatten().copied().collect::<BTreeSet<_>>() {
            let users: Vec<_> = (0..bodies.len()).filter(|&module| mentions[module].contains(name)).collect();
            let declarer = users.iter().copied().find(|&module| declares(&bodies[module], name));
            let home = declarer.unwrap_or(users[0]);
            let is_renamed = declarer.is_some() && self.may_rename && self.dice.percent(50);
            let local = if is_renamed { links[home].respell(name) } else { name.to_owned() };
            if users.len() > 1 {
                let exported = self.export(name, &local, &mut links[home]);
                for user in users.into_iter().filter(|&user| user != home) {
                    self.import(name, &exported, home, &mut links[user], &mut hub);
                }
            }
        }
        let mut files: Vec<_> = bodies.iter().zip(links).enumerate().map(|(index, it)| self.file(index, it)).collect();
        files.reverse();
        if !hub.is_empty() {
            files.push(File { name: format!("hub.{}", self.extension), text: hub.join("\n") + "\n" });
        }
        files
    }

    fn path(&self, module: usize) -> String {
        format!("\"./part{module}.{}\"", self.extension)
    }

    /// Returns the name under which others find it.
    fn export(&mut self, name: &str, local: &str, links: &mut Links) -> String {
        let exported = match self.dice.between(0, 7) {
            0 if !std::mem::replace(&mut links.has_default, true) => "default".to_owned(),
            1 => format!("{name}Out"),
            2 => format!("\"the {name}\""),
            _ => name.to_owned(),
        };
        // An export may stand before its declaration.
        let list = if self.dice.percent(20) { &mut links.imports } else { &mut links.exports };
        list.push(format!("export {{ {} }};", aliased(local, &exported)));
        exported
    }

    fn import<'a>(&mut self, name: &'a str, exported: &str, home: usize, links: &mut Links<'a>, hub: &mut Vec<String>) {
        let (mut path, is_default) = (self.path(home), exported == "default");
        if !is_default && self.dice.percent(25) {
            let list = if self.dice.percent(50) { "*".to_owned() } else { format!("{{ {exported} }}") };
            let line = format!("export {list} from {path};");
            hub.extend((!hub.contains(&line)).then_some(line));
            path = format!("\"./hub.{}\"", self.extension);
        }
        let clause = match self.dice.between(0, 5) {
            0 if !exported.starts_with('"') => {
                links.spellings.insert(name, format!("{name}Home.{exported}"));
                format!("* as {name}Home")
            }
            1 => format!("{{ {exported} as {} }}", links.respell(name)),
            _ if is_default => name.to_owned(),
            _ => format!("{{ {} }}", aliased(exported, name)),
        };
        links.imports.push(format!("import {clause} from {path};"));
    }

    fn file(&self, index: usize, (body, links): (&String, Links)) -> File {
        let mut body = body.clone();
        for span in self.names(&body).into_iter().rev() {
            if let Some(spelling) = links.spellings.get(&body[span.clone()]) {
                body.replace_range(span, spelling);
            }
        }
        // Without an import or an export, a TypeScript file would be a script.
        let first =
            index.checked_sub(1).map_or("export {};".to_owned(), |before| format!("import {};", self.path(before)));
        let lines = [vec![first], links.imports, vec![body.trim_end().to_owned()], links.exports].concat();
        File { name: format!("part{index}.{}", self.extension), text: lines.join("\n") + "\n" }
    }

    /// Where `text` has a generated name or a helper's, other than after a dot or in a string.
    fn names(&self, text: &str) -> Vec<Range<usize>> {
        let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let (mut spans, mut start) = (Vec::new(), 0);
        let (mut in_string, mut escaped) = (false, false);
        for (at, letter) in text.char_indices().filter(|&(_, letter)| !is_letter(letter)) {
            let (before, word) = (&text[..start], &text[start..at]);
            let is_generated = word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric);
            let is_member = before.ends_with('.') && !before.ends_with("...");
            if !in_string && !is_member && (is_generated || self.helpers.contains(&word)) {
                spans.push(start..at);
            }
            in_string ^= letter == '"' && !(escaped && word.is_empty());
            escaped = letter == '\\' && !(escaped && word.is_empty());
            start = at + letter.len_utf8();
        }
        spans
    }
}

fn declares(body: &str, name: &str) -> bool {
    let declared = body.lines().flat_map(|line| DECLARERS.iter().filter_map(|keyword| line.strip_prefix(keyword)));
    declared.filter_map(|rest| rest.strip_prefix(name)).any(|rest| rest.starts_with([' ', '(', ':', ';', '<']))
}

fn aliased(name: &str, alias: &str) -> String {
    if name == alias { name.to_owned() } else { format!("{name} as {alias}") }
}

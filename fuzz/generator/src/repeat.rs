//! Large code from small templates: the parts that a section with `repeat=N` writes many times.
//!
//! A run of lines that start with `*` is repeated as a whole, and `@(repeat TEXT)` within its line, with TEXT's last
//! word as the separator. In each copy `#` is its number and `#+` the next; `##` is the number of copies anywhere.

use crate::dice::Dice;
use crate::layout::split_at_closer;

/// At and just past the sizes at which compilers and runtimes tend to change their ways.
const COUNTS: [usize; 16] = [9, 13, 16, 17, 24, 25, 32, 33, 41, 49, 64, 65, 129, 257, 520, 1030];

pub(crate) fn count(dice: &mut Dice, most: usize) -> usize {
    *dice.pick(&COUNTS[..COUNTS.partition_point(|&count| count <= most)])
}

pub(crate) fn written_out(template: &str, count: usize) -> String {
    let copies = |text: &str| -> Vec<String> {
        (0..count).map(|index| text.replace("#+", &(index + 1).to_string()).replace('#', &index.to_string())).collect()
    };
    let mut template = template.replace("##", &count.to_string());
    while let Some((before, rest)) = template.split_once("@(repeat ") {
        let (inside, after) = split_at_closer(rest);
        let (text, separator) = inside.rsplit_once(' ').expect("a repetition has a separator");
        template = [before, &copies(text).join(&separator.replace('_', " ")), after].concat();
    }
    let lines: Vec<_> = template.lines().collect();
    let runs = lines.chunk_by(|first, second| first.starts_with('*') == second.starts_with('*'));
    let written = runs.flat_map(|run| match run[0].starts_with('*') {
        true => copies(&Vec::from_iter(run.iter().map(|line| &line[1..])).join("\n")),
        false => vec![run.join("\n")],
    });
    Vec::from_iter(written).join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_and_lists_are_repeated() {
        let template = "f(@(repeat g(#) ,_));\n*a#\n*  b#+\nend ##";
        assert_eq!(super::written_out(template, 2), "f(g(0), g(1));\na0\n  b1\na1\n  b2\nend 2");
    }
}

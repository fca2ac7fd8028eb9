//! Text that reads two ways: `⟦TypeScript¦JavaScript⟧`, or `⟦TypeScript⟧` where JavaScript has nothing.
//!
//! Both readings must behave alike, so each is a check of how a front end takes the other.

pub(crate) fn javascript(text: &str) -> String {
    read(text, |_, javascript| javascript)
}

pub(crate) fn typescript(text: &str) -> String {
    // `a < b, c > (d)` would be a call with type arguments.
    read(text, |typescript, _| typescript).replace(" > (", " > <any>(").replace(" > `", " > <any>`")
}

/// A line that has nothing in this reading is dropped.
fn read(text: &str, choose: for<'a> fn(&'a str, &'a str) -> &'a str) -> String {
    let mut pieces = text.split('⟦');
    let mut chosen = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (inside, after) = piece.split_once('⟧').expect("a twin is closed");
        let (typescript, javascript) = inside.split_once('¦').unwrap_or((inside, ""));
        chosen.extend([choose(typescript, javascript), after]);
    }
    chosen.lines().filter(|line| !line.trim().is_empty()).flat_map(|line| [line, "\n"]).collect()
}

//! Which build checked which programs, and with which witness.

use serde::{Deserialize, Serialize};

/// The programs `first`, `first + step` and so on, `count` in all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stint {
    pub build: String,
    /// The engine that was sent a share of them, with its version.
    pub witness: Option<String>,
    pub first: u64,
    pub step: u64,
    pub count: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stints(Vec<Stint>);

impl Stint {
    fn has_tools_of(&self, other: &Self) -> bool {
        (&self.build, &self.witness) == (&other.build, &other.witness)
    }

    fn next(&self) -> u64 {
        self.first + self.count * self.step
    }

    /// Such as `programs 1 to 9, 2 apart: playc 0.2.0 (build 3f09a1c2d4e5), no witness`.
    pub fn describe(&self) -> String {
        let Self { build, witness, first, step, .. } = self;
        let apart = if *step > 1 { format!(", {step} apart") } else { String::new() };
        let witness = witness.as_ref().map_or("no witness".into(), |witness| format!("witness {witness}"));
        format!("programs {first} to {}{apart}: {build}, {witness}", self.next() - step)
    }
}

impl Stints {
    pub fn all(&self) -> &[Stint] {
        &self.0
    }

    pub fn add(&mut self, stint: Stint) {
        match self.0.last_mut() {
            Some(last) if last.has_tools_of(&stint) && last.next() == stint.first => last.count += stint.count,
            _ => self.0.push(stint),
        }
    }

    /// Those of shards. If one build checked an unbroken run of programs, that is one stint, as without shards.
    pub fn joined<'a>(parts: impl Iterator<Item = &'a Self>) -> Self {
        let mut all: Vec<Stint> = parts.flat_map(|part| part.0.clone()).collect();
        all.sort_by_key(|stint| stint.first);
        let count = all.iter().map(|stint| stint.count).sum();
        match &all[..] {
            [one, ..] if all.iter().all(|each| each.has_tools_of(one) && each.next() - each.step < count) => {
                Self(vec![Stint { first: 0, step: 1, count, ..one.clone() }])
            }
            _ => Self(all),
        }
    }

    /// A warning, if not all programs had the same build and witness.
    pub fn unevenness(&self) -> Option<&'static str> {
        let differs = |differ: fn(&Stint, &Stint) -> bool| self.0.iter().any(|each| differ(each, &self.0[0]));
        match (differs(|a, b| a.build != b.build), differs(|a, b| a.witness != b.witness)) {
            (false, false) => None,
            (true, false) => Some("Not all programs were checked by the same build."),
            (false, true) => Some("Not all programs had the same witness."),
            (true, true) => Some("Not all programs were checked by the same build, or had the same witness."),
        }
    }
}

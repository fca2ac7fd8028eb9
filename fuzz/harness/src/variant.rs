//! One way to run a program, and the words that name it.

use std::sync::LazyLock;

use playc::internals::opt::{self, Pass, Settings};
use playc::internals::tuning::{Threshold, all_thresholds};

use crate::Error;
use crate::fault::{Damage, Fault};

#[derive(Clone, Debug)]
pub struct Variant {
    /// The schedule, with an injected wrong pass among the others.
    pub passes: Vec<Pass>,
    pub settings: Settings,
    pub engine: Engine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Engine {
    /// Machine code, in a fork of the server.
    Native,
    /// The same, collecting garbage at every allocation.
    Stress,
    /// An executable, emitted and linked as `playc build` does it.
    Executable,
    /// The graph interpreter.
    Graph,
    /// The command of `--against`, which takes no passes.
    External,
    /// The oracle itself. It fails by stopping with `unsupported`, or by differing from a recorded output.
    Oracle,
}

const ENGINE_WORDS: [(&str, Engine); 5] = [
    ("stress", Engine::Stress),
    ("executable", Engine::Executable),
    ("graph", Engine::Graph),
    ("against", Engine::External),
    ("oracle", Engine::Oracle),
];

impl Variant {
    /// Each name once, in the order of first use.
    pub fn pass_names(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for pass in &self.passes {
            if !names.contains(&pass.name) {
                names.push(pass.name);
            }
        }
        names
    }

    pub fn keeping(mut self, mut keep: impl FnMut(&str) -> bool) -> Self {
        self.passes.retain(|pass| keep(pass.name));
        self
    }

    pub fn on(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    fn has_schedule_of(&self, other: &Self) -> bool {
        self.passes.iter().map(|pass| pass.name).eq(other.passes.iter().map(|pass| pass.name))
    }
}

fn find_threshold(name: &str) -> Option<&'static Threshold> {
    all_thresholds().iter().copied().find(|threshold| threshold.name.to_string() == name)
}

/// The four that `thresholds=` lists. Each other one has a word of its own.
pub static BUDGETS: LazyLock<[&Threshold; 4]> = LazyLock::new(|| {
    ["inline/size", "unroll/size", "infer/dispatch-width", "escape/frame-bytes"]
        .map(|name| find_threshold(name).expect("its pass declares it"))
});

/// What all variants have in common: `--inject`, `--fast-math` and `--against`.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub fault: Option<&'static Fault>,
    pub fast_math: bool,
    pub against: Option<String>,
}

impl Setup {
    /// `-O0`, run natively.
    pub fn unoptimized(&self) -> Variant {
        let mut settings = Settings { fast_math: self.fast_math, ..Settings::default() };
        if let Some(&Fault { damage: Damage::Waiver(condition), .. }) = self.fault {
            settings.tuning.waived.push(condition);
        }
        Variant { passes: Vec::new(), settings, engine: Engine::Native }
    }

    pub fn oracle(&self) -> Variant {
        self.unoptimized().on(Engine::Oracle)
    }

    /// `-O2`, run natively.
    pub fn optimized(&self) -> Variant {
        let mut passes = opt::schedule();
        if let Some(Fault { damage: Damage::Pass { pass: wrong, after }, .. }) = self.fault {
            let follower = |pass: Pass| (pass.name == *after).then_some(Pass { phase: pass.phase, ..*wrong });
            passes = passes.into_iter().flat_map(|pass| [Some(pass), follower(pass)]).flatten().collect();
        }
        Variant { passes, ..self.unoptimized() }
    }

    /// The flags that give this setup, quoted for a shell, each after a space.
    pub fn flags(&self) -> String {
        let fault = self.fault.map(|fault| format!(" --inject {}", fault.name));
        let against = self.against.as_ref().map(|command| format!(" --against {}", quoted(command)));
        [fault, self.fast_math.then(|| " --fast-math".into()), against].into_iter().flatten().collect()
    }

    /// Words such as `O2 without=gvn checked`, which [`Self::variant`] reads back.
    pub fn describe(&self, variant: &Variant) -> String {
        let Settings { checked, limit, ref tuning, .. } = variant.settings;
        let (budgets, others): (Vec<_>, Vec<_>) =
            tuning.unusual_sizes().iter().copied().partition(|(threshold, _)| BUDGETS.contains(threshold));
        let is_compiled = !matches!(variant.engine, Engine::External | Engine::Oracle);
        let words = [
            is_compiled.then(|| self.describe_schedule(variant)),
            (!budgets.is_empty())
                .then(|| format!("thresholds={}", BUDGETS.map(|each| tuning.size(each).to_string()).join(","))),
            limit.map(|limit| format!("limit={limit}")),
            checked.then(|| "checked".into()),
            ENGINE_WORDS.iter().find(|(_, engine)| *engine == variant.engine).map(|&(word, _)| word.into()),
        ];
        let sizes = others.iter().map(|(threshold, size)| format!("{}={size}", threshold.name));
        words.into_iter().flatten().chain(sizes).collect::<Vec<_>>().join(" ")
    }

    fn describe_schedule(&self, variant: &Variant) -> String {
        let (full, kept) = (self.optimized(), variant.pass_names());
        let missing: Vec<_> = full.pass_names().into_iter().filter(|name| !kept.contains(name)).collect();
        if kept.is_empty() {
            "O0".into()
        } else if variant.has_schedule_of(&full) {
            "O2".into()
        } else if !variant.has_schedule_of(&full.keeping(|name| kept.contains(&name))) {
            format!("passes={}", variant.passes.iter().map(|pass| pass.name).collect::<Vec<_>>().join(","))
        } else if missing.len() < kept.len() {
            format!("O2 without={}", missing.join(","))
        } else {
            format!("O2 only={}", kept.join(","))
        }
    }

    pub fn variant(&self, words: &str) -> Result<Variant, Error> {
        words.split_whitespace().try_fold(self.optimized(), |variant, word| {
            let unknown = || Error::Usage(format!("`{word}` does not describe a variant; see `playfuzz check --help`"));
            if word == "against" && self.against.is_none() {
                return Err(Error::Usage("the variant `against` needs --against, to name the other engine".into()));
            }
            self.modify(variant, word).ok_or_else(unknown)
        })
    }

    fn modify(&self, mut variant: Variant, word: &str) -> Option<Variant> {
        let (key, list) = word.split_once('=').unwrap_or((word, ""));
        let all = self.optimized().passes;
        let find = |name| all.iter().copied().find(|pass| pass.name == name);
        let listed = || list.split(',').map(find).collect::<Option<Vec<_>>>();
        match key {
            "O0" => variant.passes.clear(),
            "O2" => {}
            "passes" => variant.passes = listed().filter(|passes| passes.is_sorted_by_key(|pass| pass.phase))?,
            "without" | "only" => {
                let listed = listed()?;
                variant = variant.keeping(|name| listed.iter().any(|pass| pass.name == name) == (key == "only"));
            }
            "thresholds" => {
                let mut values = list.split(',');
                for threshold in *BUDGETS {
                    variant.settings.tuning.set(threshold, values.next()?.parse().ok()?);
                }
            }
            "limit" => variant.settings.limit = Some(list.parse().ok()?),
            "checked" => variant.settings.checked = true,
            _ if let Some(threshold) = find_threshold(key) => {
                variant
                    .settings
                    .tuning
                    .set(threshold, list.parse().ok().filter(|size| threshold.range.contains(size))?);
            }
            _ => variant.engine = ENGINE_WORDS.iter().find(|&&(name, _)| name == word)?.1,
        }
        Some(variant)
    }
}

/// One word for a shell.
pub fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

//! Says which part of the compiler makes a program fail.
//!
//! The graph interpreter is the witness wherever it can be. It checks every claim that a pass makes, so it fails at the
//! guilty transformation; native code fails only at some later one that trusts the claim. If the graphs are right to
//! the last, the back end is to blame, and if the first is wrong, the front end or the oracle.

pub mod backend;
mod bisect;
mod report;

use playc::internals::opt::Transformation;
use playc_syntax::on_large_stack;

use self::bisect::{Bisection, GuiltyStep, Onset};
use crate::failure::{Behaviour, Ending, Failure, Kind};
use crate::runner::Runner;
use crate::subject::Subject;
use crate::triage::{Cause, Certainty};
use crate::variant::{Engine, Variant};
use crate::{Error, external};

/// The answer that is cheap enough to seek for every failure of a campaign.
pub struct Suspect {
    part: GuiltyPart,
    detail: String,
    pub certainty: Certainty,
}

enum GuiltyPart {
    FrontEndOrOracle,
    Pass {
        step: Box<GuiltyStep>,
        /// In `step.made`: one by the guilty rule.
        transformation: Option<usize>,
        /// The variant that shows it.
        witness: Variant,
    },
    BackEnd(Option<backend::Diagnosis>),
    OtherEngine,
}

impl Suspect {
    pub fn cause(&self) -> Cause {
        let pass = if let GuiltyPart::Pass { step, .. } = &self.part { Some(step.pass.name.into()) } else { None };
        Cause { passes: pass.into_iter().collect(), detail: self.detail.clone() }
    }

    /// A transformation by the guilty rule.
    pub fn transformation(&self) -> Option<&Transformation> {
        if let GuiltyPart::Pass { step, transformation, .. } = &self.part {
            step.made.get((*transformation)?)
        } else {
            None
        }
    }
}

impl GuiltyPart {
    fn name(&self) -> &'static str {
        match self {
            Self::FrontEndOrOracle => "front end or oracle",
            Self::Pass { step, .. } => step.pass.name,
            Self::BackEnd(_) => "back end",
            Self::OtherEngine => "other engine or oracle",
        }
    }
}

pub fn suspect(runner: &Runner, subject: &Subject, failure: &Failure) -> Result<Suspect, Error> {
    let part = on_large_stack(|| match guilty_part(runner, subject, &failure.variant)? {
        GuiltyPart::BackEnd(_) => backend::diagnose(runner, subject, failure).map(GuiltyPart::BackEnd),
        part => Ok(part),
    })?;
    let (detail, certainty) = match &part {
        GuiltyPart::Pass { step, transformation, .. } => {
            let rule = transformation.map(|index| step.made[index].rule);
            (
                step.broken.as_ref().and_then(panic_place).or(rule).unwrap_or("no transformation").into(),
                Certainty::Final,
            )
        }
        GuiltyPart::BackEnd(Some(diagnosis)) => (format!("{}: {}", part.name(), diagnosis.cause), Certainty::Telling),
        part => {
            let (symptom, certainty) = symptom(failure);
            (format!("{}: {symptom}", part.name()), certainty)
        }
    };
    Ok(Suspect { part, detail, certainty })
}

fn guilty_part(runner: &Runner, subject: &Subject, variant: &Variant) -> Result<GuiltyPart, Error> {
    let search = |witness: Variant| {
        let bisection = Bisection { runner, subject, variant: witness };
        Ok::<_, Error>(match bisection.onset()? {
            Onset::Never => GuiltyPart::BackEnd(None),
            Onset::BeforeAnyPass => GuiltyPart::FrontEndOrOracle,
            Onset::In(step) => {
                let transformation = bisection.transformation(&step, true)?;
                GuiltyPart::Pass { step, transformation, witness: bisection.variant }
            }
        })
    };
    let graph = match variant.engine {
        Engine::Oracle => return Ok(GuiltyPart::FrontEndOrOracle),
        Engine::External => return Ok(GuiltyPart::OtherEngine),
        _ => variant.clone().on(Engine::Graph),
    };
    let mut checked = graph.clone();
    checked.settings.checked = true;
    match search(checked)? {
        GuiltyPart::BackEnd(_) if !variant.settings.checked => search(graph),
        // Unless the failing engine agrees, the graph interpreter has met something else.
        GuiltyPart::FrontEndOrOracle if variant.engine != Engine::Graph => search(variant.clone()),
        part => Ok(part),
    }
}

pub fn panic_place(behaviour: &Behaviour) -> Option<&str> {
    let is_panic = matches!(behaviour.ending, Ending::Broken(Kind::CompilerPanic, _));
    behaviour.stderr.lines().next().filter(|_| is_panic).map(|line| line.trim_end_matches(':'))
}

/// What tells failures apart where there is no rule to name.
fn symptom(failure: &Failure) -> (String, Certainty) {
    let Failure { kind, variant, actual, .. } = failure;
    let evident = match (variant.engine, panic_place(actual), kind) {
        (Engine::External, ..) => external::evident_cause(failure),
        (_, Some(place), _) => return (place.into(), Certainty::Final),
        (_, None, Kind::Unsupported) => actual.stderr.lines().last().map(Into::into),
        _ => None,
    };
    match evident {
        Some(evident) => (evident, Certainty::Telling),
        None if variant.engine == Engine::Stress => (format!("{kind} under collector stress"), Certainty::Vague),
        None => (kind.to_string(), Certainty::Vague),
    }
}

pub fn of_front_end() -> String {
    report::verdict(GuiltyPart::FrontEndOrOracle.name(), None)
}

pub fn of_other_engine() -> String {
    report::verdict("other engine or reference", None)
}

/// The whole answer, as text.
pub fn blame(runner: &Runner, subject: &Subject, failure: &Failure) -> Result<String, Error> {
    on_large_stack(|| {
        let Suspect { part, .. } = suspect(runner, subject, failure)?;
        let (witness, guilty) = match &part {
            GuiltyPart::Pass { witness, step, .. } => (witness, Some(step.pass.name)),
            GuiltyPart::BackEnd(_) => (&failure.variant, None),
            GuiltyPart::FrontEndOrOracle | GuiltyPart::OtherEngine => {
                return Ok(report::verdict(part.name(), None));
            }
        };
        let bisection = Bisection { runner, subject, variant: fewest_passes(runner, subject, witness, guilty)? };
        let needed = bisection.variant.pass_names();
        let mut report = report::verdict(part.name(), Some(&needed));
        if let GuiltyPart::BackEnd(Some(diagnosis)) = &part {
            report += &diagnosis.to_string();
        }
        if let Onset::In(step) = bisection.onset()? {
            let index = bisection.transformation(&step, false)?;
            report += &report::transformation(&bisection, &step, index, guilty.is_some());
        }
        Ok(report)
    })
}

/// Tries the guilty pass alone, then with each other one; failing that, leaves out one pass at a time.
fn fewest_passes(
    runner: &Runner,
    subject: &Subject,
    variant: &Variant,
    guilty: Option<&str>,
) -> Result<Variant, Error> {
    let is_guilty = |name: &str| Some(name) == guilty;
    let fails = |variant: &Variant| match guilty {
        Some(_) => Ok(matches!(
            Bisection { runner, subject, variant: variant.clone() }.onset()?,
            Onset::In(step) if is_guilty(step.pass.name)
        )),
        None => runner.test(subject, variant).map(|failure| failure.is_some()),
    };
    let mut others = variant.pass_names();
    others.retain(|name| !is_guilty(name));
    for partner in [None].into_iter().chain(others.iter().copied().map(Some)) {
        let few = variant.clone().keeping(|name| is_guilty(name) || Some(name) == partner);
        if fails(&few)? {
            return Ok(few);
        }
    }
    let mut fewest = variant.clone();
    loop {
        let before = fewest.passes.len();
        for name in fewest.pass_names().into_iter().rev().filter(|name| !is_guilty(name)) {
            let fewer = fewest.clone().keeping(|other| other != name);
            if fails(&fewer)? {
                fewest = fewer;
            }
        }
        if fewest.passes.len() == before {
            return Ok(fewest);
        }
    }
}

//! Has cvc5 prove the rules of `canonicalize`, and the transfer functions of stamps. See docs/proofs.md.

mod smt;
mod stamps;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitCode};

use clap::Parser;
use playc::internals::ir::{Constant, Op};
use playc::internals::opt::rules::{OPERATORS, RULES, Rule, RuleCondition};
use playc_syntax::MathFunction;
use smt::{Goal, Query, Width};

/// Proves each rule under its conditions, shows that they can be met, and refutes it without each that --fast-math waives
#[derive(Parser)]
#[command(name = "scripts/prove")]
struct Arguments {
    /// Only the rules with these names
    names: Vec<String>,
    /// Try this line, written as in rules.txt, in place of the table
    #[arg(long, value_name = "LINE", conflicts_with = "names")]
    rule: Option<String>,
    /// Prove the transfer functions of stamps, in place of the rules
    #[arg(long, conflicts_with_all = ["names", "rule", "smt"])]
    stamps: bool,
    /// The processor time for each proof
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Print the queries of the proofs and stop
    #[arg(long)]
    smt: bool,
}

/// What a process gets when its processor time is up.
const SIGKILL: i32 = 9;

type Values = BTreeMap<char, Constant>;

enum Answer {
    Impossible,
    Found(Values),
    TimedOut,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Proved,
    ProvedSmall,
    Failed,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(all_hold) => ExitCode::from(u8::from(!all_hold)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &Arguments) -> io::Result<bool> {
    if arguments.stamps {
        // One query holds thousands of cases.
        return stamps::prove(&Solver { seconds: arguments.timeout.saturating_mul(6) });
    }
    let parse = |line: String| Rule::parse(line.leak()).ok_or(io::Error::other("that is not a rule"));
    let extra = arguments.rule.clone().map_or_else(commutations, |line| vec![line]);
    let extra: Vec<Rule> = extra.into_iter().map(parse).collect::<io::Result<_>>()?;
    let mut rules: Vec<&Rule> = RULES.iter().filter(|_| arguments.rule.is_none()).chain(&extra).collect();
    if let Some(unknown) = arguments.names.iter().find(|&name| rules.iter().all(|rule| rule.name != name)) {
        return Err(io::Error::other(format!("no rule is named `{unknown}`")));
    }
    rules.retain(|rule| arguments.names.is_empty() || arguments.names.iter().any(|name| name == rule.name));
    if arguments.smt {
        for rule in rules {
            let query = Query::new(rule, &all_conditions(rule), Goal::Flaw, Width::FULL);
            writeln!(io::stdout(), "; {}: {}\n{}(reset)", rule.name, rule.text, query.text)?;
        }
        return Ok(true);
    }
    let solver = Solver { seconds: arguments.timeout };
    let outcomes: Vec<Outcome> = rules.into_iter().map(|rule| solver.examine(rule)).collect::<io::Result<_>>()?;
    let [proved, small, failed] = [Outcome::Proved, Outcome::ProvedSmall, Outcome::Failed]
        .map(|wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count());
    println!("{proved} proved, {small} timed out and hold at the small width, {failed} failed");
    Ok(failed == 0)
}

/// The matcher swaps the operands of commutative operations, so that needs a proof too.
fn commutations() -> Vec<String> {
    let operators = OPERATORS.into_iter().filter(|(_, op)| op.is_commutative()).map(|(symbol, op)| match op {
        Op::Logic(_) => format!("commute p {symbol} q => q {symbol} p"),
        _ => format!("commute a {symbol} b => b {symbol} a"),
    });
    let functions = MathFunction::ALL.iter().filter(|&&function| Op::Math(function).is_commutative());
    operators.chain(functions.map(|function| format!("commute {0}(a, b) => {0}(b, a)", function.name()))).collect()
}

fn all_conditions(rule: &Rule) -> Vec<&RuleCondition> {
    rule.conditions.iter().collect()
}

struct Solver {
    seconds: u32,
}

impl Solver {
    /// Prints what became of one rule. The constant folder checks each set of values that the solver gives.
    fn examine(&self, rule: &Rule) -> io::Result<Outcome> {
        let conditions = all_conditions(rule);
        println!("{}: {}", rule.name, rule.text);
        let proof = |width| self.solve(&Query::new(rule, &conditions, Goal::Flaw, width));
        let (mut outcome, verdict) = match proof(Width::FULL)? {
            Answer::Impossible => (Outcome::Proved, "proved".into()),
            Answer::Found(values) => (Outcome::Failed, format!("FAILED: {}", difference(rule, &values))),
            Answer::TimedOut => match proof(Width::SMALL)? {
                Answer::Impossible => {
                    (Outcome::ProvedSmall, "TIMED OUT; holds for all 16-bit floats and 8-bit words".into())
                }
                _ => (Outcome::Failed, "FAILED: timed out, and not shown at the small width either".into()),
            },
        };
        println!("    {verdict}");
        let mut report = |what: String, found: Option<String>| {
            println!("    {what}: {}", found.as_deref().unwrap_or("FAILED: no values found"));
            outcome = if found.is_some() { outcome } else { Outcome::Failed };
        };
        if !conditions.is_empty() {
            let values = self.find(rule, &conditions, Goal::Witness)?;
            report("applies to".into(), values.map(|values| assignments(&values)));
        }
        for waived in conditions.iter().filter(|condition| condition.predicate.is_waivable()) {
            let others: Vec<&RuleCondition> =
                conditions.iter().copied().filter(|other| other.text != waived.text).collect();
            let values = self.find(rule, &others, Goal::Counterexample)?;
            let values = values.filter(|values| rule.pattern.evaluate(values) != rule.result.evaluate(values));
            report(format!("without {}", waived.text), values.map(|values| difference(rule, &values)));
        }
        Ok(outcome)
    }

    fn find(&self, rule: &Rule, conditions: &[&RuleCondition], goal: Goal) -> io::Result<Option<Values>> {
        // There is no smaller width to fall back on here.
        let patient = Self { seconds: self.seconds.saturating_mul(6) };
        Ok(match patient.solve(&Query::new(rule, conditions, goal, Width::FULL))? {
            Answer::Found(values) if conditions.iter().all(|condition| condition.holds_of(&values)) => Some(values),
            _ => None,
        })
    }

    fn solve(&self, query: &Query) -> io::Result<Answer> {
        let mut file = tempfile::Builder::new().suffix(".smt2").tempfile()?;
        file.write_all(query.text.as_bytes())?;
        // The solver's own limit is on elapsed time, which would make the verdict depend on the machine's load.
        let script = format!("ulimit -t {} && exec cvc5 --produce-models --fp-exp \"$0\"", self.seconds);
        let output = Command::new("sh").args(["-c", &script]).arg(file.path()).output()?;
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let answer = match text.split_once('\n') {
            Some(("unsat", _)) => Some(Answer::Impossible),
            Some(("sat", model)) => query.model(model).map(Answer::Found),
            _ => (output.status.signal() == Some(SIGKILL) || text.contains("timeout")).then_some(Answer::TimedOut),
        };
        answer.ok_or_else(|| io::Error::other(format!("cvc5 gave no answer: {text}")))
    }
}

fn show(value: Option<&Constant>) -> String {
    match value {
        Some(&Constant::Number(number)) if number == 0.0 && number.is_sign_negative() => "-0".into(),
        Some(&Constant::Number(number)) => ryu_js::Buffer::new().format(number).into(),
        Some(Constant::Boolean(value)) => value.to_string(),
        _ => "?".into(),
    }
}

fn assignments(values: &Values) -> String {
    values.iter().map(|(name, value)| format!("{name} = {}", show(Some(value)))).collect::<Vec<_>>().join(", ")
}

fn difference(rule: &Rule, values: &Values) -> String {
    let [before, after] = [&rule.pattern, &rule.result].map(|term| show(term.evaluate(values).as_ref()));
    format!("{} turns {before} into {after}", assignments(values))
}

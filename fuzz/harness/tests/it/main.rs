//! Tests of the harness and the `playfuzz` command.

mod arithmetic;
mod back_end;
mod blame;
mod campaign;
mod command;
mod compare;
mod engines;
mod faults;
mod help;
mod interpret;
mod mutant_campaigns;
mod mutate;
mod reduce;
mod reduce_with_test;
mod regressions;
mod released;
mod report;
mod targets;
mod verdicts;
mod version_1;
mod waivers;
mod workspace;

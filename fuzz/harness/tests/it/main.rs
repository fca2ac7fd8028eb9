//! Tests of the harness and the `playfuzz` command.

mod campaign;
mod command;
mod compare;
mod interpret;
mod targets;
mod workspace;

//! Tests of the harness and the `playfuzz` command.

mod campaign;
mod command;
mod compare;
mod targets;
mod workspace;

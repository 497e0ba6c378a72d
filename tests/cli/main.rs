//! Tests of the binary, as its users run it. They are one program, so they are linked once.

mod advanced;
mod canon;
mod common;
mod docs;
mod engine;
mod files;
mod generate;
mod hunt;
mod input;
mod languages;
mod layers;
mod nxn;
mod pdf;
mod pictures;
mod pipeline;
mod recorded;
mod replay;
mod solving;
mod state;
mod step_pictures;
mod steps;
mod sudz;
mod system;
mod tables;
mod terminal;
mod traps;

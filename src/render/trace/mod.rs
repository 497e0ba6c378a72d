//! The text of `-v`.

use super::Notation;
use crate::engine::{Event, Settings};

pub struct Tracer;

impl Tracer {
    /// `width` is the value of `-w`.
    pub fn new(_: &Notation, _: &Settings, _width: usize) -> Tracer {
        Tracer
    }

    pub fn write(&mut self, _: Event<'_>, _: &mut Vec<u8>) {}
}

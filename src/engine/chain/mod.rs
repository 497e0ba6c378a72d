use super::solver::Solver;
#[derive(Default)]
pub(super) struct Findings;
impl Findings {
    pub fn clear(&mut self) {}
}
pub(super) fn x_cycles<const TRACED: bool>(_: &mut Solver<'_, TRACED>) {}
pub(super) fn y_cycles<const TRACED: bool>(_: &mut Solver<'_, TRACED>) {}
pub(super) fn knots<const TRACED: bool>(_: &mut Solver<'_, TRACED>) {}

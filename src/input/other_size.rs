//! Tells whether a text that could not be read holds grids of another size.

use crate::solver::nxn;

/// Room for the largest grid.
const ENOUGH: usize = 16 << 10;

/// The first lines of an operand.
#[derive(Default)]
pub struct Head(Vec<u8>);

impl Head {
    #[inline]
    pub fn push(&mut self, line: &[u8]) {
        if self.0.len() + line.len() < ENOUGH {
            self.0.extend_from_slice(line);
            self.0.push(b'\n');
        }
    }

    /// The advice to give, if the first grid in it is not a 9x9.
    pub fn hint(&self) -> Option<String> {
        let hints = nxn::Hints::default();
        // A title may come first.
        let grid = nxn::Reader::new(&self.0[..], &hints).take(2).flatten().next()?;
        let size = grid.clues.len().isqrt();
        (size != 9).then(|| format!("this looks like a {size}x{size} grid, which --nxn reads"))
    }
}

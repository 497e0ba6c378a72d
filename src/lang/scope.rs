//! The variables that expressions can name, and the formats that others can include.

use super::DEFAULT_FORMAT;

/// The variables and included formats of a run.
#[derive(Clone, Debug)]
pub struct Scope {
    /// Those of `-q...;name=`, in the order of their first assignment.
    pub variables: Vec<Vec<u8>>,
    /// The texts of `%d`, `%Q` and `%S`.
    included: [Vec<u8>; 3],
}

impl Scope {
    /// `given` has the text of each `-F` letter that was set.
    pub fn new<'a>(given: impl Fn(u8) -> Option<&'a [u8]>) -> Scope {
        let text = |letter, default: &str| given(letter).unwrap_or(default.as_bytes()).to_vec();
        let included = [
            text(b'd', DEFAULT_FORMAT),
            text(b'q', "%5r %-11q %#c#/q"),
            text(b'm', "%#nr/%02(C)x/%02(K)x/%04(I)x/%(M)x"),
        ];
        Scope { variables: Vec::new(), included }
    }

    /// The format that the directive `letter` includes.
    pub(super) fn included(&self, letter: u8) -> Option<&[u8]> {
        b"dQS".iter().position(|&known| known == letter).map(|at| self.included[at].as_slice())
    }

    pub fn variable(&self, name: &[u8]) -> Option<usize> {
        self.variables.iter().position(|known| known == name)
    }
}

//! The rotations and reflections of the square, and the symmetry of a clue pattern.

use super::{Cell, Cells};

/// A motion of the square other than the identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    QuarterTurn,
    HalfTurn,
    ThreeQuarterTurn,
    LeftRight,
    Antidiagonal,
    TopBottom,
    Diagonal,
}
use Motion::*;

impl Motion {
    pub const ALL: [Motion; 7] =
        [QuarterTurn, HalfTurn, ThreeQuarterTurn, LeftRight, Antidiagonal, TopBottom, Diagonal];

    /// Where the motion takes `cell`.
    #[inline]
    pub const fn apply(self, cell: Cell) -> Cell {
        let (row, column) = (cell.row(), cell.column());
        match self {
            QuarterTurn => Cell::at(column, 8 - row),
            HalfTurn => Cell::at(8 - row, 8 - column),
            ThreeQuarterTurn => Cell::at(8 - column, row),
            LeftRight => Cell::at(row, 8 - column),
            Antidiagonal => Cell::at(8 - column, 8 - row),
            TopBottom => Cell::at(8 - row, column),
            Diagonal => Cell::at(column, row),
        }
    }

    pub fn keeps(self, pattern: Cells) -> bool {
        pattern.iter().all(|cell| pattern.contains(self.apply(cell)))
    }
}

/// A group of motions, by its index `S1`: 0 for none, then larger groups first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(u8);

/// Name, type, description and motions.
const GROUPS: [(&str, &str, &str, &[Motion]); 10] = [
    ("-", "-", "none", &[]),
    ("f", "I", "full dihedral", &Motion::ALL),
    ("r", "II", "full rotational (90 180 270 degrees)", &[QuarterTurn, HalfTurn, ThreeQuarterTurn]),
    ("hv", "III", "horizontal and vertical", &[HalfTurn, LeftRight, TopBottom]),
    ("da", "IV", "diagonal and antidiagonal", &[HalfTurn, Antidiagonal, Diagonal]),
    ("p", "V", "pi rotational (180 degrees)", &[HalfTurn]),
    ("v", "VI", "vertical", &[LeftRight]),
    ("h", "VI", "horizontal", &[TopBottom]),
    ("d", "VII", "diagonal (main)", &[Diagonal]),
    ("a", "VII", "antidiagonal", &[Antidiagonal]),
];

impl Symmetry {
    pub const NONE: Symmetry = Symmetry(0);

    /// The nine groups that hold a motion, by index.
    pub fn all() -> impl DoubleEndedIterator<Item = Symmetry> + Clone {
        (1..10).map(Symmetry)
    }

    /// The largest group all of whose motions pass `test`.
    pub fn largest(test: impl Fn(Motion) -> bool) -> Symmetry {
        let passed = Motion::ALL.map(test);
        Symmetry::all()
            .find(|group| group.motions().iter().all(|&motion| passed[motion as usize]))
            .unwrap_or(Symmetry::NONE)
    }

    pub fn of(pattern: Cells) -> Symmetry {
        Symmetry::largest(|motion| motion.keeps(pattern))
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
    /// As `-s` takes it: `f`, `hv`, `p`.
    pub fn name(self) -> &'static str {
        GROUPS[self.index()].0
    }
    /// The type, `I` to `VII`.
    pub fn numeral(self) -> &'static str {
        GROUPS[self.index()].1
    }
    pub fn description(self) -> &'static str {
        GROUPS[self.index()].2
    }
    pub fn motions(self) -> &'static [Motion] {
        GROUPS[self.index()].3
    }
    /// The size of the group: 8, 4, 2, or 1 for none.
    pub fn order(self) -> usize {
        self.motions().len() + 1
    }

    /// `cell` and its images.
    pub fn orbit(self, cell: Cell) -> Cells {
        self.motions().iter().map(|motion| motion.apply(cell)).collect::<Cells>().with(cell)
    }

    /// The orbits of `cells`, by their lowest cell.
    pub fn orbits(self, mut cells: Cells) -> impl Iterator<Item = Cells> {
        std::iter::from_fn(move || {
            let orbit = self.orbit(cells.first()?);
            cells -= orbit;
            Some(orbit)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_orbit_of_a_general_cell_has_its_groups_symmetry() {
        for group in Symmetry::all() {
            let orbit = group.orbit(Cell::at(0, 1));
            assert_eq!((Symmetry::of(orbit), orbit.len()), (group, group.order()));
        }
        assert_eq!(Symmetry::of(Cell::at(0, 1).into()), Symmetry::NONE);
    }
}

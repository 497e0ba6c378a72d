//! The subgrid form by its definition: slow, but right even if a line repeats a value.

use super::Scope;
use crate::canon::labels::Labels;
use crate::grid::geometry::{LINE_ORDERS, LineOrder, ORDERS_OF_3, geometry, lines_of, rank};
use crate::grid::{Grid, Transform};

type Lines = [[u8; 9]; 9];
type Profile = [[usize; 3]; 3];

/// The least image of the rows in `scope`, and the first transformation that gives it.
pub fn least_image(grid: &Grid, scope: Scope) -> (Grid, Transform) {
    let height = scope.height();
    let mut best = Best { height, image: [[u8::MAX; 9]; 9], transform: Transform::IDENTITY };
    for (transposed, top, stacks) in least_heads(grid, scope) {
        let lines = lines_of(grid, transposed);
        let has_stacks = |order: &&LineOrder| [order[0] / 3, order[3] / 3] == stacks[..2];
        for columns in LINE_ORDERS.iter().filter(has_stacks) {
            best.place(&lines, geometry(transposed, top, *columns), 0, Labels::default(), false);
        }
    }
    let mut image = Grid::EMPTY;
    image.0[..9 * height].copy_from_slice(best.image[..height].as_flattened());
    (image, best.transform)
}

/// Each transposition, order of the top three rows and order of the stacks that `scope` allows.
fn least_heads(grid: &Grid, scope: Scope) -> Vec<(bool, LineOrder, [u8; 3])> {
    let mut heads = Vec::new();
    let sides = if scope == (Scope::Whole { transpose: true }) { 2 } else { 1 };
    for transposed in [false, true].into_iter().take(sides) {
        let lines = lines_of(grid, transposed);
        for stacks in ORDERS_OF_3 {
            for top in LINE_ORDERS.iter().step_by(72).take(2 * scope.height()) {
                let profiles =
                    matches!(scope, Scope::Whole { .. }).then(|| profiles(&lines, top, stacks));
                heads.push((profiles, (transposed, *top, stacks)));
            }
        }
    }
    let least = heads.iter().map(|&(profiles, _)| profiles).min();
    heads.into_iter().filter(|head| Some(head.0) == least).map(|(_, head)| head).collect()
}

/// The profile of the top band and, if that band is empty, the least of another band.
fn profiles(lines: &Lines, rows: &[u8; 9], stacks: [u8; 3]) -> (Profile, Profile) {
    let profile = |band: usize| -> Profile {
        std::array::from_fn(|row| {
            let minirows = lines[usize::from(rows[3 * band + row])].as_chunks::<3>().0;
            stacks.map(|stack| minirows[usize::from(stack)].iter().filter(|&&v| v != 0).count())
        })
    };
    let sorted = |mut profile: Profile| {
        profile.sort_unstable();
        profile
    };
    let (top, empty) = (profile(0), Profile::default());
    (top, if top == empty { sorted(profile(1)).min(sorted(profile(2))) } else { empty })
}

struct Best {
    height: usize,
    image: Lines,
    transform: Transform,
}

impl Best {
    /// Tries each row that may stand at `place`, below rows that match the best image.
    /// `improved` says that the best image has no transformation yet.
    fn place(
        &mut self,
        lines: &Lines,
        mut so_far: Transform,
        place: usize,
        labels: Labels,
        mut improved: bool,
    ) {
        if place == self.height {
            if improved || rank(&so_far) < rank(&self.transform) {
                self.transform = Transform { digits: labels.digits(), ..so_far };
            }
            return;
        }
        let given = so_far.rows;
        let fits = |row: u8| match place {
            0..3 => row == given[place],
            3 | 6 => given[..place].iter().all(|above| above / 3 != row / 3),
            _ => row / 3 == given[place - 1] / 3 && !given[..place].contains(&row),
        };
        for row in (0..self.height as u8).filter(|&row| fits(row)) {
            let mut labels = labels;
            let values = lines[usize::from(row)];
            let line = so_far.columns.map(|column| labels.assign(values[usize::from(column)]));
            if line < self.image[place] {
                self.image[place] = line;
                self.image[place + 1..].fill([u8::MAX; 9]);
                improved = true;
            }
            if line == self.image[place] {
                so_far.rows[place] = row;
                self.place(lines, so_far, place + 1, labels, std::mem::take(&mut improved));
            }
        }
    }
}

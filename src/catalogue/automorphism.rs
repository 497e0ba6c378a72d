//! The automorphisms of a top band, each of which may make the rest of a grid smaller.

use std::cmp::Ordering;

use super::bands::Class;

/// An automorphism of the top band other than the identity, as it acts on a lower band.
pub struct Automorphism {
    values: [u8; 16],
    /// The column that comes to each column.
    columns: [u8; 9],
    /// The value that becomes 2.
    two: u8,
}

impl Automorphism {
    pub fn all(top: &Class) -> Vec<Automorphism> {
        let automorphisms = top.automorphisms[1..].iter().map(|alignment| {
            let mut columns = [0; 9];
            let row = top.rows.as_chunks::<9>().0[usize::from(alignment.top)];
            for (column, value) in (0..).zip(row) {
                columns[usize::from(alignment.values[usize::from(value)] - 1)] = column;
            }
            Automorphism { values: alignment.values, columns, two: row[usize::from(columns[1])] }
        });
        automorphisms.collect()
    }

    /// How the image of the lower band `rows`, with its rows in order, compares with `second`.
    /// `None` if it has no 2 in its first column: then the other lower band's image comes second.
    #[inline(always)]
    fn compare(&self, rows: &[u8; 27], second: &[u8; 27]) -> Option<Ordering> {
        let rows = rows.as_chunks::<9>().0;
        let has_two = [0, 1, 2].map(|row| rows[row][usize::from(self.columns[0])] == self.two);
        if has_two == [false; 3] {
            return None;
        }
        let upper = &rows[usize::from(has_two[1]) | usize::from(has_two[2]) << 1];
        // Four cells nearly always decide, and as one number they take one branch.
        let start = u32::from_be_bytes(std::array::from_fn(|column| self.value(upper, column + 1)));
        let order =
            start.cmp(&u32::from_be_bytes(std::array::from_fn(|column| second[column + 1])));
        Some(order.then_with(|| self.image(rows).as_flattened().cmp(second)))
    }

    #[inline(always)]
    fn value(&self, row: &[u8; 9], column: usize) -> u8 {
        self.values[usize::from(row[usize::from(self.columns[column])] & 15)]
    }

    #[inline(never)]
    fn image(&self, rows: &[[u8; 9]]) -> [[u8; 9]; 3] {
        let mut image: [[u8; 9]; 3] =
            std::array::from_fn(|row| std::array::from_fn(|column| self.value(&rows[row], column)));
        image.sort_unstable_by_key(|row| row[0]);
        image
    }
}

/// Tells whether an automorphism gives a grid a smaller second band. That is an image either of
/// the second band, which `new` settles once, or of the third, which changes from grid to grid.
pub struct ImageTest<'a> {
    second: &'a [u8; 27],
    /// The automorphisms that make the third band second.
    undecided: Vec<&'a Automorphism>,
    /// Some image ties with the second band whatever the third is.
    pub tied: bool,
}

impl<'a> ImageTest<'a> {
    /// `None` if the second band has a smaller image.
    #[inline]
    pub fn new(automorphisms: &'a [Automorphism], second: &'a [u8; 27]) -> Option<ImageTest<'a>> {
        let mut images = ImageTest { second, undecided: Vec::new(), tied: false };
        for automorphism in automorphisms {
            match automorphism.compare(second, second) {
                None => images.undecided.push(automorphism),
                Some(Ordering::Less) => return None,
                Some(order) => images.tied |= order.is_eq(),
            }
        }
        Some(images)
    }

    /// How the least of the images' second bands compares with this one, given the third.
    #[inline]
    pub fn least_image(&self, third: &[u8; 27]) -> Ordering {
        let mut least = if self.tied { Ordering::Equal } else { Ordering::Greater };
        for order in self
            .undecided
            .iter()
            .filter_map(|automorphism| automorphism.compare(third, self.second))
        {
            least = least.min(order);
            if least.is_lt() {
                break;
            }
        }
        least
    }
}

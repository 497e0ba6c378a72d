//! Geometries, which are transformations that leave the digits alone, and their standard order.
//!
//! A *chute* is a band or a stack, and a *line* a row or a column.

use super::{Cells, Grid, Motion, Transform};

/// The source of each of nine lines.
pub type LineOrder = [u8; 9];

/// The orders of three things, ascending.
pub const ORDERS_OF_3: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The 1296 orders that keep each chute together, in the standard order.
pub static LINE_ORDERS: [LineOrder; 1296] = {
    let mut orders = [[0; 9]; 1296];
    let mut index = 0;
    while index < 1296 {
        let (first, swapped) = (index / 432, index / 36 % 2);
        let chutes = [first, (first + 1 + swapped) % 3, (first + 2 - swapped) % 3];
        let within = [index / 72 % 6, index / 6 % 6, index % 6];
        let mut line = 0;
        while line < 9 {
            orders[index][line] =
                3 * chutes[line / 3] as u8 + ORDERS_OF_3[within[line / 3]][line % 3];
            line += 1;
        }
        index += 1;
    }
    orders
};

pub fn geometry(transposed: bool, rows: LineOrder, columns: LineOrder) -> Transform {
    Transform { transposed, rows, columns, ..Transform::IDENTITY }
}

/// The geometry that takes each cell where `motion` does.
pub fn motion_geometry(motion: Motion) -> Transform {
    const FORWARD: LineOrder = Transform::IDENTITY.rows;
    const BACKWARD: LineOrder = [8, 7, 6, 5, 4, 3, 2, 1, 0];
    match motion {
        Motion::QuarterTurn => geometry(true, FORWARD, BACKWARD),
        Motion::HalfTurn => geometry(false, BACKWARD, BACKWARD),
        Motion::ThreeQuarterTurn => geometry(true, BACKWARD, FORWARD),
        Motion::LeftRight => geometry(false, FORWARD, BACKWARD),
        Motion::Antidiagonal => geometry(true, BACKWARD, BACKWARD),
        Motion::TopBottom => geometry(false, BACKWARD, FORWARD),
        Motion::Diagonal => geometry(true, FORWARD, FORWARD),
    }
}

/// Where `geometry` takes `cells`.
pub fn image_of(geometry: &Transform, cells: Cells) -> Cells {
    let back = geometry.inverse();
    cells.iter().map(|cell| back.source(cell)).collect()
}

/// The rows of a grid, or its columns if `transposed`: what a geometry's `rows` choose from.
pub fn lines_of(grid: &Grid, transposed: bool) -> [[u8; 9]; 9] {
    let (down, across) = if transposed { (1, 9) } else { (9, 1) };
    std::array::from_fn(|row| std::array::from_fn(|column| grid.0[row * down + column * across]))
}

/// A number that sorts geometries in the standard order, which breaks all ties between them:
/// by transposition, the top left box, the order of its rows, that of its columns, and then the
/// other rows and the other columns, counted cyclically from that box.
pub fn rank(geometry: &Transform) -> u32 {
    let [band, top, lower] = rank_parts(&geometry.rows);
    let [stack, left, right] = rank_parts(&geometry.columns);
    let corner = (u32::from(geometry.transposed) * 3 + band) * 3 + stack;
    (((corner * 6 + top) * 6 + left) * 72 + lower) * 72 + right
}

/// The first chute (of 3), the order within it (of 6), and the order of the other lines (of 72).
fn rank_parts(order: &LineOrder) -> [u32; 3] {
    let within =
        |at: usize| u32::from(order[at] % 3 * 2) + u32::from(order[at + 1] > order[at + 2]);
    let swapped = order[3] / 3 != (order[0] / 3 + 1) % 3;
    [u32::from(order[0] / 3), within(0), u32::from(swapped) * 36 + within(3) * 6 + within(6)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cell;
    use crate::grid::samples::all_geometries;

    #[test]
    fn the_geometry_of_a_motion_moves_cells_as_it_does() {
        for motion in Motion::ALL {
            let geometry = motion_geometry(motion);
            assert!(Cell::all().all(|cell| geometry.source(motion.apply(cell)) == cell));
        }
    }

    #[test]
    fn ranks_count_the_geometries() {
        assert!((0..).zip(all_geometries()).step_by(97).all(|(index, each)| rank(&each) == index));
    }

    #[test]
    fn line_orders_ascend_in_rank_from_the_identity() {
        assert_eq!(rank(&Transform::IDENTITY), 0);
        for (index, order) in (0..).zip(&LINE_ORDERS) {
            assert_eq!(rank_parts(order), [index / 432, index / 72 % 6, index % 72]);
        }
    }
}

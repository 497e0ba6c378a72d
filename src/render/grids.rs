//! Grids of one character a cell: on one line, and in the layouts of `%g`.

use crate::grid::Grid;

struct Layout {
    between_cells: &'static str,
    between_boxes: &'static str,
    row_ends: [&'static str; 2],
    /// The line after rows 3 and 6.
    rule: Option<&'static str>,
    /// The line above and below.
    frame: Option<&'static str>,
    /// A label ends row 9, where it does not follow the grid.
    label_on_last_row: bool,
}

fn layout(letter: u8) -> Layout {
    let plain = Layout {
        between_cells: "",
        between_boxes: "",
        row_ends: ["", ""],
        rule: None,
        frame: None,
        label_on_last_row: false,
    };
    let open = |between_cells, between_boxes, rule| Layout {
        between_cells,
        between_boxes,
        rule,
        label_on_last_row: true,
        ..plain
    };
    let framed = |open: Layout, row_ends, frame| Layout {
        row_ends,
        frame: Some(frame),
        label_on_last_row: false,
        ..open
    };
    const WIDE_RULE: &str = "+-------+-------+-------+";
    match letter.to_ascii_lowercase() {
        b'm' => open(" ", " ", None),
        b'g' => open(" ", "  ", Some("")),
        b'p' => open(" ", " | ", Some("------+-------+------")),
        b'v' => open("", "|", Some("---+---+---")),
        b's' => framed(open("", "|", Some("|---+---+---|")), ["|", "|"], "*-----------*"),
        b'f' => framed(open(" ", " | ", Some(WIDE_RULE)), ["| ", " |"], WIDE_RULE),
        _ => plain,
    }
}

/// The 81 cells and a newline.
#[inline]
pub fn grid_line(grid: &Grid, blank: u8) -> [u8; 82] {
    let mut line = [b'\n'; 82];
    line[..81].copy_from_slice(&grid.text(blank));
    line
}

/// Appends a newline and the lines of the layout named by `letter`.
pub fn push_grid(cells: &[u8; 81], letter: u8, label: Option<&[u8]>, out: &mut Vec<u8>) {
    let layout = layout(letter);
    let push_line = |line: Option<&str>, out: &mut Vec<u8>| {
        out.extend(line.iter().flat_map(|line| line.bytes().chain(*b"\n")));
    };
    out.push(b'\n');
    push_line(layout.frame, out);
    for (row, line) in cells.chunks(9).enumerate() {
        if row == 3 || row == 6 {
            push_line(layout.rule, out);
        }
        for (column, &cell) in line.iter().enumerate() {
            let before = match column {
                0 => layout.row_ends[0],
                3 | 6 => layout.between_boxes,
                _ => layout.between_cells,
            };
            out.extend(before.bytes().chain([cell]));
        }
        push_line(Some(layout.row_ends[1]), out);
    }
    push_line(layout.frame, out);
    if let Some(label) = label {
        let at = out.len() - usize::from(layout.label_on_last_row);
        out.splice(at..at, b" ".iter().chain(label).copied());
    }
}

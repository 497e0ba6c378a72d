//! Values to bytes.

mod columns;
mod duration;
mod encoding;
mod grids;
mod hints;
mod notation;
mod record;
mod steps;
mod summary;
pub mod trace;

pub use columns::push_columns;
pub use duration::duration_text;
pub use encoding::push_encoding;
pub use grids::{grid_line, push_grid};
pub use hints::{Hints, push_texts};
pub use notation::{Notation, Operator};
pub use record::{Datum, push_heading, push_record};
pub use steps::{Account, headline, push_account, push_json_account, reason};
pub use summary::Summary;

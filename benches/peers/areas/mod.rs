//! The rows of the table, a module for each area of the program.

mod canonical;
mod classes;
mod explainer;
mod generating;
mod hardest;
mod hunting;
mod nxn;
mod rating;
mod reading;
mod solving;
mod steps;

use crate::row::Row;

pub fn all() -> Vec<Row> {
    let areas = [
        rating::rows(),
        reading::rows(),
        solving::rows(),
        hardest::rows(),
        explainer::rows(),
        classes::rows(),
        canonical::rows(),
        generating::rows(),
        hunting::rows(),
        steps::rows(),
        nxn::rows(),
    ];
    areas.into_iter().flatten().collect()
}

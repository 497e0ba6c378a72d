//! Singles, followed from all true roots at once: each candidate holds a bit for each root.

use super::graph::HouseId;
use super::outlook::Outlook;
use super::position::{Position, Roster};
use super::set::{Id, Set, Table};
use crate::solver::explainer::fast::vectorized;

/// The closures of all roots. They only grow as candidates go, so they can be kept between steps.
pub struct Sweep<const W: usize> {
    /// Nishio does without the cells.
    first_house: HouseId,
    /// For each candidate, the roots under which it is false, and those under which it is true.
    known: Table<[Set<W>; 2], W>,
    /// The roots that have met a contradiction.
    failed: Set<W>,
    /// The members of the houses, by their number. Houses of one size make a loop of one length.
    by_size: [Vec<Id>; 10],
}

impl<const W: usize> Sweep<W> {
    pub fn new(position: &Position<W>, with_cells: bool) -> Box<Self> {
        let mut sweep = Box::new(Sweep {
            first_house: if with_cells { 0 } else { 81 },
            known: Table::filled([Set::NONE; 2]),
            failed: Set::NONE,
            by_size: Default::default(),
        });
        sweep.restart(position);
        sweep
    }

    pub fn restart(&mut self, position: &Position<W>) {
        let graph = &position.graph;
        self.failed = Set::NONE;
        for id in position.ids() {
            let seen = if self.first_house == 0 { graph.seen[id] } else { graph.seen_in_units(id) };
            self.known[id] = [seen, Set::of(id)];
        }
    }

    /// Brings the closures up to `position`, which must have no candidate that the last had not.
    /// The last root whose closure still grows is cheaper to try than to wait for: it is doubtful.
    pub fn settle(&mut self, position: &Position<W>, outlook: &mut Outlook<W>) {
        self.settle_all_but(1, position, outlook);
    }

    /// Only the roots that do meet a contradiction are doubtful after this.
    pub fn settle_fully(&mut self, position: &Position<W>, outlook: &mut Outlook<W>) {
        self.settle_all_but(0, position, outlook);
    }

    fn settle_all_but(&mut self, spared: u32, position: &Position<W>, outlook: &mut Outlook<W>) {
        vectorized(
            #[inline(always)]
            || {
                self.list_houses(position);
                let mut growing = position.alive;
                while growing.len() > spared {
                    growing = (self.sweep() & position.alive) - self.failed;
                }
                outlook.doubtful = (self.failed | growing) & position.alive;
                for id in position.ids() {
                    outlook.falses[id] = self.known[id][0];
                }
                if self.first_house == 0 {
                    outlook.falses.transpose();
                }
            },
        );
    }

    #[inline(always)]
    fn list_houses(&mut self, position: &Position<W>) {
        self.by_size.iter_mut().for_each(Vec::clear);
        for Roster { ids: list, count } in &position.rosters()[self.first_house.into()..] {
            let houses = &mut self.by_size[usize::from(*count)];
            let length = houses.len() + usize::from(*count);
            houses.extend_from_slice(list);
            houses.truncate(length);
        }
    }

    /// Visits each house once. Gives the roots under which something new is known.
    #[inline(always)]
    fn sweep(&mut self) -> Set<W> {
        let mut news = [Set::NONE, self.failed];
        let known = &mut self.known;
        let [_, _, two, three, four, five, larger @ ..] = &self.by_size;
        // With its size known, a house stays in registers.
        for members in two.as_chunks::<2>().0 {
            visit(known, members, &mut news);
        }
        for members in three.as_chunks::<3>().0 {
            visit(known, members, &mut news);
        }
        for members in four.as_chunks::<4>().0 {
            visit(known, members, &mut news);
        }
        for members in five.as_chunks::<5>().0 {
            visit(known, members, &mut news);
        }

        for (size, houses) in (6..).zip(larger) {
            for members in houses.chunks_exact(size) {
                visit(known, members, &mut news);
            }
        }
        self.failed = news[1];
        news[0]
    }
}

/// Adds to the roots under which something new is known, and to those that have failed.
#[inline(always)]
fn visit<const W: usize>(
    known: &mut Table<[Set<W>; 2], W>,
    members: &[Id],
    [grown, failed]: &mut [Set<W>; 2],
) {
    // The roots under which all members are false, all but one, and one is true.
    let (mut none, mut single, mut settled) = (Set::ALL, Set::ALL, Set::NONE);
    for &id in members {
        let [is_false, is_true] = known[id];
        single = none | single & is_false;
        none &= is_false;
        *failed |= settled & is_true;
        settled |= is_true;
    }
    *failed |= none;
    for &id in members {
        let [is_false, is_true] = known[id];
        let (now_false, now_true) = (settled - is_true - is_false, single - is_false - is_true);
        *grown |= now_false | now_true;
        known[id] = [is_false | now_false, is_true | now_true];
    }
}

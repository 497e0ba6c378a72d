//! The `[least:most]` of a group, which bounds its instances over consecutive iterations.

use super::Fault;
use super::order::Entry;
use super::solver::Solver;

#[derive(Clone, Copy, Default)]
pub(super) struct Limits {
    /// The last productive entry, whose group is the one being counted.
    productive: Option<usize>,
    total: u32,
    /// The farthest entry that any iteration has reached.
    farthest: usize,
}

impl<const TRACED: bool> Solver<'_, TRACED> {
    /// Checks the limits after the application of `entry`.
    pub(super) fn check_limits(&mut self, entry: &Entry, productive: bool) -> Result<(), Fault> {
        let index = self.propagation.current;
        let limits = &mut self.propagation.limits;
        limits.farthest = limits.farthest.max(index);
        if self.settings.ungrouped && !entry.is_gate() {
            return Ok(());
        }
        let Limits { productive: previous, mut total, .. } = *limits;
        let previous = previous.map(|previous| &self.propagation.order.entries()[previous]);
        if previous.is_none_or(|previous| previous.group != entry.group) {
            if productive && let Some(previous) = previous {
                self.check_minimum(previous, total)?;
            }
            total = 0;
        }
        if !productive {
            return if entry.ends_group { self.check_minimum(entry, total) } else { Ok(()) };
        }
        let count = total + self.moves.instances;
        let limits = &mut self.propagation.limits;
        (limits.productive, limits.total) = (Some(index), count);
        let (group, least, most) = (entry.group, entry.options.least, entry.options.most);
        if count < least {
            Err(Fault::TooFew { group, count, least })
        } else if most > 0 && count > most {
            Err(Fault::TooMany { group, count, most })
        } else {
            Ok(())
        }
    }

    fn check_minimum(&self, entry: &Entry, total: u32) -> Result<(), Fault> {
        let order = self.propagation.order;
        let scanned = match order.scan_group() == Some(entry.group) {
            false => 0,
            true if order.scan_places() => self.moves.pending.len(),
            true => self.propagation.forced.len(),
        };
        let (count, least) = (total + scanned as u32, entry.options.least);
        let waived = entry.options.lenient && self.propagation.length == 1;
        if count < least && !waived {
            return Err(Fault::TooFew { group: entry.group, count, least });
        }
        Ok(())
    }

    /// A group with a minimum must at least have been reached.
    #[inline]
    pub(super) fn check_unreached_groups(&self) -> Result<(), Fault> {
        let order = self.propagation.order;
        if !order.is_limited() {
            return Ok(());
        }
        let rest = &order.entries()[self.propagation.limits.farthest..];
        let mut beyond = rest.iter().skip_while(|entry| entry.group == rest[0].group);
        beyond.find(|entry| entry.options.least > 0).map_or(Ok(()), |entry| {
            Err(Fault::TooFew { group: entry.group, count: 0, least: entry.options.least })
        })
    }
}

//! Lays out written entries, some of them ranges of sizes, as entries of one size each.

use super::{Entry, Technique};
use std::num::Wrapping;

/// The number of a group.
type Group = Wrapping<u8>;

/// An entry as it was written, with its least size and its written group number.
pub(super) struct Written {
    pub entry: Entry,
    /// The greatest size of its range.
    pub largest: u8,
    /// A later `-` has removed it.
    pub struck: bool,
}

impl Written {
    /// Neighbouring ranges of T, H and W take turns, size by size.
    fn interleaves(&self) -> bool {
        self.entry.size < self.largest && self.entry.technique != Technique::BoxLine
    }
}

pub(super) fn expand(written: &[Written]) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut offset = Wrapping(0);
    for run in written.chunk_by(|one, next| one.interleaves() && next.interleaves()) {
        let members: Vec<&Written> = run.iter().filter(|member| !member.struck).collect();
        lay_out(&members, &mut offset, &mut entries);
    }
    mark_groups(&mut entries);
    entries
}

/// Appends the first size of every member, then the second, and so on.
///
/// Quirk: `offset` renumbers the groups so that each size of T, H and W has its own, but it is
/// also added for each further size of a lone range, so the numbers need not ascend. They double
/// with each run of ranges, and wrap at one byte.
fn lay_out(members: &[&Written], offset: &mut Group, entries: &mut Vec<Entry>) {
    let first_group = |member: &&Written| Wrapping(member.entry.group as u8) + *offset;
    let mut groups: Vec<Group> = members.iter().map(first_group).collect();
    let Some(&last_of_first_round) = groups.last() else { return };
    if members.len() > 1 {
        *offset += last_of_first_round - groups[0] + Wrapping(1);
    }
    let mut last = last_of_first_round;
    for round in 0..3 {
        for (member, group) in members.iter().zip(&mut groups) {
            if round <= member.largest - member.entry.size {
                if round > 0 {
                    *group += *offset;
                }
                last = *group;
                let size = member.entry.size + round;
                entries.push(Entry { size, group: group.0.into(), ..member.entry.clone() });
            }
        }
    }
    if members.len() > 1 {
        *offset = last - last_of_first_round;
    }
}

fn mark_groups(entries: &mut [Entry]) {
    for group in entries.chunk_by_mut(|one, next| one.group == next.group) {
        let length = group.len() as u32;
        for (entry, position) in group.iter_mut().zip(1..) {
            (entry.position, entry.ends_group) = (position, position == length);
        }
    }
    let (mut naked, mut hidden) = (false, false);
    for entry in entries {
        entry.follows_singles = naked && hidden;
        naked |= entry.technique == Technique::NakedSingle;
        hidden |= entry.technique == Technique::HiddenSingle;
    }
}

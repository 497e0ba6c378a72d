//! The counters `A0` to `Z9` that ratings and filters are made of.

use crate::lang::Counter;

/// Ten counters for each upper case letter. They wrap at 32 bits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counters([[u32; 10]; 26]);

impl Counters {
    #[inline]
    pub fn get(&self, Counter { letter, index }: Counter) -> u32 {
        self.0[usize::from(letter - b'A')][usize::from(index)]
    }

    #[inline]
    pub fn set(&mut self, Counter { letter, index }: Counter, value: u32) {
        self.0[usize::from(letter - b'A')][usize::from(index)] = value;
    }

    /// Adds `amount` to one counter.
    #[inline]
    pub fn bump(&mut self, counter: Counter, amount: u32) {
        self.set(counter, self.get(counter).wrapping_add(amount));
    }

    /// Raises one counter to `value`, if it is lower.
    #[inline]
    pub fn raise(&mut self, counter: Counter, value: u32) {
        self.set(counter, self.get(counter).max(value));
    }

    /// Counts `commits` in `In`, n being the number of their group.
    #[inline]
    pub fn count_commits(&mut self, group: u32, commits: u32) {
        // Quirk: groups above 9 spill into counters 2 to 9 of the letters after I.
        let (letter, index) = match group {
            0..=9 => (u32::from(b'I'), group),
            _ => (u32::from(b'J') + (group - 10) / 8, 2 + (group - 10) % 8),
        };
        if letter <= u32::from(b'Z') {
            self.bump(Counter::new(letter as u8, index as u8), commits);
        }
    }

    /// Counts a cycle or knot: `c2` is the largest size, and `c3` to `c9` count by fours.
    pub(super) fn count_size(&mut self, letter: u8, size: u32) {
        self.raise(Counter::new(letter, 2), size);
        self.bump(Counter::new(letter, Counters::index_of_size(size)), 1);
    }

    pub(super) fn index_of_size(size: u32) -> u8 {
        (3 + size / 4).min(9) as u8
    }
}

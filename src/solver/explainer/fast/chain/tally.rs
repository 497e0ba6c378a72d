//! How many members each house has left, and which if they are few.

use super::graph::{HOUSES, HouseId};
use super::set::Id;
use crate::grid::bits;

/// For each house, the sum of `MEMBER + id` over its members. One subtraction takes a member away,
/// one comparison tells if one or two are left, and the sum then says which.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Tally([u16; HOUSES]);

const MEMBER: u16 = 4096;

impl Tally {
    pub const EMPTY: Tally = Tally([0; HOUSES]);

    #[inline(always)]
    fn get(&self, house: HouseId) -> u16 {
        self.0[usize::from(house)]
    }

    /// The number of members, if that is at most five, and otherwise more than five.
    #[inline(always)]
    pub fn count(&self, house: HouseId) -> u16 {
        self.get(house) / MEMBER
    }

    /// The member of a house of one.
    #[inline(always)]
    pub fn last(&self, house: HouseId) -> Id {
        self.get(house) % MEMBER
    }

    /// The other member of a house of two.
    #[inline(always)]
    pub fn other(&self, house: HouseId, id: Id) -> Id {
        self.get(house).wrapping_sub(id) % MEMBER
    }

    /// Takes a member out of a house. Gives whether only one is left.
    #[inline(always)]
    pub fn remove(&mut self, id: Id, house: HouseId) -> bool {
        let sum = &mut self.0[usize::from(house)];
        *sum = sum.wrapping_sub(MEMBER + id);
        *sum < 2 * MEMBER
    }

    #[inline(always)]
    pub fn add(&mut self, id: Id, houses: [HouseId; 4]) {
        for house in houses {
            let sum = &mut self.0[usize::from(house)];
            *sum = sum.saturating_add(MEMBER + id);
        }
    }

    /// Marks a house whose true member is known: it seems large, however many members it loses.
    #[inline(always)]
    pub fn close(&mut self, house: HouseId) {
        self.0[usize::from(house)] = u16::MAX;
    }

    /// Visits the houses whose sums here and in `other` are `wanted`.
    #[inline(always)]
    fn select(
        &self,
        other: &Tally,
        wanted: impl Fn(u16, u16) -> bool,
        mut visit: impl FnMut(HouseId),
    ) {
        let mut flags = [0; HOUSES.next_multiple_of(64)];
        for ((flag, &here), &there) in flags.iter_mut().zip(&self.0).zip(&other.0) {
            *flag = u8::from(wanted(here, there));
        }
        for (at, flags) in flags.as_chunks::<64>().0.iter().enumerate() {
            let mut word = 0;
            for (byte, &eight) in flags.as_chunks().0.iter().enumerate() {
                // The product gathers the low bits of eight bytes.
                word |= u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
                    << (8 * byte);
            }
            for bit in bits(word) {
                visit((at * 64 + bit) as HouseId);
            }
        }
    }

    /// Visits the houses that have two members.
    #[inline(always)]
    pub fn pairs(&self, visit: impl FnMut(HouseId)) {
        self.select(self, |sum, _| sum / MEMBER == 2, visit);
    }

    /// Lists the houses that have two or three members, and had more in `before`.
    #[inline(always)]
    pub fn shrunk_since(&self, before: &Tally, found: &mut Vec<HouseId>) {
        found.clear();
        self.select(
            before,
            |now, then| (now != then) & (now < 4 * MEMBER),
            |house| found.push(house),
        );
    }
}

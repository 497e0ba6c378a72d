//! A state as a set of numbered candidates.

use super::graph::{Graph, HOUSES, HouseId};
use super::set::{Id, Set};

/// For each house, the sum of `MEMBER + id` over its members. One subtraction takes a member away,
/// one comparison tells if one or two are left, and the sum then says which.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Tally([u16; HOUSES]);

const MEMBER: u16 = 4096;

impl Tally {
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

    /// Takes a candidate out of its houses. Gives a bit for each that is left with only one member.
    #[inline(always)]
    pub fn remove(&mut self, id: Id, houses: [HouseId; 4]) -> u32 {
        let mut singles = 0;
        for (kind, house) in houses.into_iter().enumerate() {
            let sum = &mut self.0[usize::from(house)];
            *sum = sum.wrapping_sub(MEMBER + id);
            singles |= u32::from(*sum < 2 * MEMBER) << kind;
        }
        singles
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

    /// Lists the houses that have two or three members, and had more in `before`.
    #[inline(always)]
    pub fn shrunk_since(&self, before: &Tally, found: &mut Vec<HouseId>) {
        let mut flags = [0; HOUSES.next_multiple_of(8)];
        for ((flag, &now), &then) in flags.iter_mut().zip(&self.0).zip(&before.0) {
            *flag = u8::from((now != then) & (now < 4 * MEMBER));
        }
        found.clear();
        for (at, flags) in flags.chunks(64).enumerate() {
            // The product gathers the low bits of eight bytes.
            let gather =
                |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let word =
                flags.as_chunks().0.iter().rfold(0, |word, &eight| word << 8 | gather(eight));
            found.extend(crate::grid::bits(word).map(|bit| (at * 64 + bit) as HouseId));
        }
    }
}

/// The candidates of a state in which no house has just one member.
pub struct Position<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    pub alive: Set<W>,
    pub tally: Tally,
    ids: Vec<Id>,
}

impl<'a, const W: usize> Position<'a, W> {
    #[inline(always)]
    pub fn new(graph: &'a Graph<W>, alive: Set<W>) -> Self {
        let mut ids = Vec::with_capacity(64 * W);
        let mut tally = Tally([0; HOUSES]);
        for id in alive.iter() {
            ids.push(id);
            tally.add(id, graph.houses[id]);
        }
        Position { graph, alive, tally, ids }
    }

    /// `alive` as a list.
    #[inline(always)]
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.ids.iter().copied()
    }

    #[inline(always)]
    pub fn members(&self, house: HouseId) -> Set<W> {
        self.graph.members(house) & self.alive
    }

    /// What goes if a literal is concluded.
    #[inline(always)]
    pub fn removals(&self, id: Id, holds: bool) -> Set<W> {
        if holds { (self.graph.cell_of(id) & self.alive) - Set::of(id) } else { Set::of(id) }
    }
}

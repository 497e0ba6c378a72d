//! How far a pattern is from symmetry, and the geometries that bring it closest.

mod family;

use crate::grid::geometry::{image_of, rank};
use crate::grid::{Cell, Cells, Grid, Motion, Symmetry, Transform, Unit};
use family::Fold;

/// A symmetry, and the number of times that one of its motions takes a clue to a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nearness {
    pub symmetry: Symmetry,
    pub distance: usize,
}

/// Whether the clues of the middle box count towards a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Centre {
    Counted,
    Ignored,
}

impl Centre {
    fn region(self) -> Cells {
        match self {
            Centre::Counted => Cells::ALL,
            Centre::Ignored => !Unit::block(4).cells(),
        }
    }
}

/// The symmetry nearest to `pattern` as it stands; of several, the one with the least index.
pub fn nearest_symmetry(pattern: Cells, centre: Centre) -> Nearness {
    let pattern = pattern & centre.region();
    let strays = |motion: &Motion| {
        pattern.iter().filter(|&cell| !pattern.contains(motion.apply(cell))).count()
    };
    let each = Symmetry::all().map(|symmetry| Nearness {
        symmetry,
        distance: symmetry.motions().iter().map(strays).sum(),
    });
    each.min_by_key(|nearness| nearness.distance).expect("there are nine symmetries")
}

/// The symmetry of least index that an image of `pattern` has, and the first geometry to it.
pub fn best_symmetry(pattern: Cells) -> Option<(Symmetry, Transform)> {
    let (clues, own) = (marked(pattern), Symmetry::of(pattern));
    if own.index() == 1 {
        return Some((own, Transform::IDENTITY));
    }
    Fold::ALL.into_iter().find_map(|fold| {
        let mut firsts = Firsts::default();
        firsts.search(&clues, fold, None);
        firsts.found().next()
    })
}

/// For each type of symmetry (I to VII) that is exactly that of some image, the first geometry
/// that gives it. They are in the standard order.
pub fn symmetry_types(pattern: Cells) -> Vec<(Symmetry, Transform)> {
    let (clues, mut firsts) = (marked(pattern), Firsts::default());
    for fold in Fold::ALL {
        firsts.search(&clues, fold, None);
        if let Some(twin) = fold.to_twin() {
            firsts.search(&clues, fold, Some(twin));
        }
    }
    let mut found: Vec<_> = firsts.found().collect();
    found.sort_by_key(|(_, geometry)| rank(geometry));
    let mut types = Vec::new();
    found.retain(|(symmetry, _)| {
        let is_new = !types.contains(&symmetry.numeral());
        types.push(symmetry.numeral());
        is_new
    });
    found
}

/// The first geometry whose image has the least distance, then symmetry index, then pattern.
pub fn closest_image(pattern: Cells, centre: Centre) -> (Nearness, Transform) {
    // A group is no nearer than any of its folds, and ties with one only at distance 0.
    // Of two twins the fold has the lesser index. So the folds decide the distance.
    let (clues, region) = (marked(pattern), centre.region());
    let (mut fold, mut closest) = (Fold::HalfTurn, Fold::HalfTurn.closest(&clues, region, 81));
    for other in [Fold::Mirror, Fold::Diagonal] {
        let Some(limit) = closest.0.checked_sub(1) else { break };
        let found = other.closest(&clues, region, limit);
        if !found.1.is_empty() {
            (fold, closest) = (other, found);
        }
    }
    let (distance, leaders) = closest;
    let mut best = (((usize::MAX, 0), 0), Transform::IDENTITY);
    fold.each_member(leaders, pattern, None, |members| {
        let image = members.image();
        let index = if distance == 0 { Symmetry::of(image & region).index() } else { 0 };
        let order = (index, image.bits().reverse_bits());
        if order <= best.0.0 {
            let (place, first) = members.first();
            if (order, place) < best.0 {
                best = ((order, place), first);
            }
        }
    });
    (nearest_symmetry(image_of(&best.1, pattern), centre), best.1)
}

/// A grid with 1 in the cells of `pattern`.
fn marked(pattern: Cells) -> Grid {
    Grid(std::array::from_fn(|index| u8::from(pattern.contains(Cell::from_index(index)))))
}

/// By symmetry index, the first geometry seen whose image has exactly that symmetry.
#[derive(Default)]
struct Firsts([Option<(u32, Transform)>; 10]);

impl Firsts {
    /// Looks at the images that have the symmetry of `fold`, after `twin` if there is one.
    fn search(&mut self, clues: &Grid, fold: Fold, twin: Option<Transform>) {
        let wanted = fold.symmetries(twin.is_some());
        fold.each_member(fold.exact(clues), clues.pattern(), twin, |members| {
            let (place, member) = members.first();
            let is_earlier = |first: &Option<(u32, _)>| first.is_none_or(|first| place < first.0);
            if self.0[wanted.clone()].iter().any(is_earlier) {
                let index = Symmetry::of(members.image()).index();
                if is_earlier(&self.0[index]) {
                    self.0[index] = Some((place, member));
                }
            }
        });
    }

    fn found(&self) -> impl Iterator<Item = (Symmetry, Transform)> {
        Symmetry::all().filter_map(|symmetry| Some((symmetry, self.0[symmetry.index()]?.1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::Rng;

    /// A random pattern with the symmetry of `group`.
    fn symmetric(group: Symmetry, rng: &mut Rng) -> Cells {
        let orbits = group.orbits(Cells::ALL).filter(|_| rng.below(5) < 2);
        orbits.fold(Cells::NONE, |pattern, orbit| pattern | orbit)
    }

    #[test]
    fn a_shuffled_symmetry_is_found_again() {
        let mut rng = Rng::stream(10, 0);
        for group in Symmetry::all() {
            let shuffle = rng.transform();
            let shuffled = image_of(&shuffle, symmetric(group, &mut rng));
            let (best, geometry) = best_symmetry(shuffled).unwrap();
            assert!(best.index() <= group.index());
            assert_eq!(Symmetry::of(image_of(&geometry, shuffled)), best);

            let types = symmetry_types(shuffled);
            let (_, first) =
                types.iter().find(|found| found.0.numeral() == group.numeral()).unwrap();
            assert!(rank(first) <= rank(&shuffle.inverse()));
            assert!(types.iter().all(|(found, to)| Symmetry::of(image_of(to, shuffled)) == *found));
        }
    }

    #[test]
    fn the_closest_image_is_canonical_and_no_worse_than_its_source() {
        let mut rng = Rng::stream(11, 0);
        for (group, centre) in
            Symmetry::all().zip([Centre::Counted, Centre::Ignored].iter().cycle())
        {
            let strays: Cells = (0..3).map(|_| Cell::from_index(rng.below(81))).collect();
            let pattern = symmetric(group, &mut rng) ^ strays;
            let shuffled = image_of(&rng.transform(), pattern);
            let (nearness, geometry) = closest_image(pattern, *centre);
            let (again, other) = closest_image(shuffled, *centre);
            assert_eq!(
                (again, image_of(&other, shuffled)),
                (nearness, image_of(&geometry, pattern))
            );
            assert!(nearness.distance <= nearest_symmetry(pattern, *centre).distance);
        }
    }

    #[test]
    fn a_pattern_that_every_geometry_keeps_stays_as_it_is() {
        let (nearness, geometry) = closest_image(Cells::ALL, Centre::Counted);
        assert_eq!((nearness.symmetry.name(), nearness.distance), ("f", 0));
        assert_eq!(geometry, Transform::IDENTITY);
    }

    #[test]
    fn a_stray_clue_counts_once_for_each_motion() {
        let pattern = [Cell::at(0, 1), Cell::at(8, 7), Cell::at(3, 4)].into_iter().collect();
        let nearest = |centre| {
            let Nearness { symmetry, distance } = nearest_symmetry(pattern, centre);
            (symmetry.name(), distance)
        };
        assert_eq!([nearest(Centre::Counted), nearest(Centre::Ignored)], [("p", 1), ("p", 0)]);
    }
}

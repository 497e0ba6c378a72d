//! How each mark of a step looks, and the key that explains them.

use super::arrow::Arc;
use super::diagram::{Diagram, LinkKind, Role, Shade};
use crate::picture::scene::{Colour, Dash, Font, Pen, Point, Scene, Shape};
use crate::picture::typeface::Weight;

pub const DISC_RADIUS: f32 = 7.0;

/// The arrows of each assumption in turn. A unit has at most nine places.
const BRANCHES: [Colour; 9] = [
    Colour([200, 30, 30]),
    Colour([20, 70, 200]),
    Colour([0, 125, 60]),
    Colour([150, 40, 180]),
    Colour([200, 110, 0]),
    Colour([0, 140, 160]),
    Colour([110, 70, 30]),
    Colour([220, 60, 150]),
    Colour([60, 60, 60]),
];

pub fn shade_colour(shade: Shade) -> Colour {
    match shade {
        Shade::Base => Colour([255, 249, 214]),
        Shade::Cover => Colour([226, 238, 252]),
        Shade::Pattern => Colour([255, 234, 160]),
    }
}

/// The colour of a role's disc, and its words in the key.
fn disc_style(role: Role) -> (Colour, &'static str) {
    match role {
        Role::Pattern => (Colour([255, 190, 90]), "pattern"),
        Role::Alternative => (Colour([205, 165, 250]), "at least one holds"),
        Role::Excluded => (Colour([200, 200, 200]), "ruled out"),
        Role::True => (Colour([170, 230, 170]), "then true"),
        Role::False => (Colour([170, 205, 255]), "then false"),
        Role::TrueAndFalse => (Colour([250, 225, 90]), "then true, and false"),
        Role::Removed => (Colour([255, 150, 150]), "remove"),
        Role::Placed => (Colour([60, 215, 110]), "place"),
    }
}

fn link_style(kind: LinkKind) -> (Dash, &'static str) {
    match kind {
        LinkKind::Strong => (Dash::Solid, "makes true"),
        LinkKind::Weak => (Dash::Dashed, "makes false"),
        LinkKind::Nested => (Dash::Dotted, "makes false by a nested step"),
    }
}

/// What the step concludes has a shape as well as a colour, so that it shows in grey print.
pub fn disc(scene: &mut Scene, centre: Point, role: Role) {
    let ((x, y), radius) = (centre, DISC_RADIUS);
    scene.0.push(Shape::Disc { centre, radius, colour: disc_style(role).0 });
    if role == Role::Removed {
        let pen = Pen { width: 1.0, colour: Colour([200, 0, 0]) };
        scene.0.push(Shape::Line {
            from: (x - radius, y - radius),
            to: (x + radius, y + radius),
            pen,
        });
    } else if role == Role::Placed {
        let pen = Pen { width: 1.2, colour: Colour([0, 110, 40]) };
        scene.0.push(Shape::Square { corner: (x - radius, y - radius), side: 2.0 * radius, pen });
    }
}

/// The ring round an assumption.
pub fn ring(scene: &mut Scene, centre: Point) {
    let pen = Pen { width: 1.4, colour: Colour::BLACK };
    scene.0.push(Shape::Circle { centre, radius: DISC_RADIUS + 0.5, pen });
}

/// `gap` is left free at both ends.
pub fn arrow(scene: &mut Scene, arc: Arc, gap: f32, kind: LinkKind, branch: usize) {
    let pen = Pen { width: 1.2, colour: BRANCHES[branch % BRANCHES.len()] };
    arc.draw(scene, gap, pen, link_style(kind).0);
}

/// Explains the marks that `diagram` uses, on lines of at most `room` from `start` down. Gives the
/// baseline of the last.
pub fn key(scene: &mut Scene, diagram: &Diagram, start: Point, room: f32) -> f32 {
    const FONT: Font = Font { size: 10.0, weight: Weight::Regular, colour: Colour::GREY };
    const ARROW_LENGTH: f32 = 24.0;
    let (mut x, mut y) = start;
    // Writes the words, and gives the middle of the room that it has left before them.
    let mut entry = |scene: &mut Scene, words: &str, symbol_width: f32| {
        let width = symbol_width + 4.0 + FONT.width(words);
        if x + width > start.0 + room {
            (x, y) = (start.0, y - 18.0);
        }
        scene.label((x + symbol_width + 4.0, y), words, FONT, room);
        let middle = (x + symbol_width / 2.0, y + 0.35 * FONT.size);
        x += width + 12.0;
        middle
    };
    if !diagram.assumptions.is_empty() {
        let middle = entry(scene, "assumed", 2.0 * DISC_RADIUS);
        ring(scene, middle);
    }
    for &role in diagram.roles.values().collect::<std::collections::BTreeSet<_>>() {
        let middle = entry(scene, disc_style(role).1, 2.0 * DISC_RADIUS);
        disc(scene, middle, role);
    }
    for kind in [LinkKind::Strong, LinkKind::Weak, LinkKind::Nested] {
        if diagram.links.iter().any(|link| link.kind == kind) {
            let (x, y) = entry(scene, link_style(kind).1, ARROW_LENGTH);
            let arc = Arc::straight((x - ARROW_LENGTH / 2.0, y), (x + ARROW_LENGTH / 2.0, y));
            arrow(scene, arc, 0.0, kind, 0);
        }
    }
    y
}

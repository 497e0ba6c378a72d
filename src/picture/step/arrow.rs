//! Arrows between candidates. Each is an arc, bent so as to pass what lies in its way.

use std::collections::HashMap;

use crate::picture::scene::{Dash, Pen, Point, Scene, Shape};

const HEAD_LENGTH: f32 = 5.5;
const HEAD_WIDTH: f32 = 4.6;
/// Obstacles are looked for at points this far apart.
const STRIDE: f32 = 3.0;
/// Within this of its ends an arc is in their own discs, which it cannot avoid.
const NEAR_AN_END: f32 = 11.0;
/// The heights of the arcs that are tried, to either side.
const HEIGHTS: [f32; 7] = [0.0, 5.0, 9.0, 13.0, 18.0, 24.0, 32.0];
/// The least length of an arc that leaves room for a head and some line between two discs.
const SHORTEST: f32 = 29.0;

/// What it costs an arrow to cross each small square of the page, in points of an arc's height.
#[derive(Default)]
pub struct Obstacles(HashMap<(i32, i32), f32>);

impl Obstacles {
    pub fn add_circle(&mut self, centre: Point, radius: f32, cost: f32) {
        let (left, bottom) = square((centre.0 - radius, centre.1 - radius));
        let (right, top) = square((centre.0 + radius, centre.1 + radius));
        for (x, y) in (left..=right).flat_map(|x| (bottom..=top).map(move |y| (x, y))) {
            if distance((x as f32 * STRIDE, y as f32 * STRIDE), centre) <= radius {
                *self.0.entry((x, y)).or_default() += cost;
            }
        }
    }

    /// Every arc crosses a line at much the same cost, but none will run along it.
    pub fn add_line(&mut self, line: Arc) {
        line.points().for_each(|point| self.add_circle(point, STRIDE, 0.7));
    }

    fn cost(&self, arc: Arc) -> f32 {
        let is_under_way =
            |&point: &Point| distance(point, arc.from).min(distance(point, arc.to)) > NEAR_AN_END;
        let squares = arc.points().filter(is_under_way).map(square);
        arc.height.abs() + squares.filter_map(|square| self.0.get(&square)).sum::<f32>()
    }
}

fn square((x, y): Point) -> (i32, i32) {
    ((x / STRIDE).round() as i32, (y / STRIDE).round() as i32)
}

/// A parabola from `from` to `to`, whose middle lies `height` to the left of the straight way.
#[derive(Clone, Copy)]
pub struct Arc {
    from: Point,
    to: Point,
    height: f32,
}

fn distance(a: Point, b: Point) -> f32 {
    // Unlike `hypot`, this is the same on every system.
    ((a.0 - b.0) * (a.0 - b.0) + (a.1 - b.1) * (a.1 - b.1)).sqrt()
}

fn towards(from: Point, to: Point, part: f32) -> Point {
    (from.0 + part * (to.0 - from.0), from.1 + part * (to.1 - from.1))
}

impl Arc {
    pub fn straight(from: Point, to: Point) -> Arc {
        Arc { from, to, height: 0.0 }
    }

    /// The arc that costs least. It becomes an obstacle to later ones.
    pub fn route(from: Point, to: Point, obstacles: &mut Obstacles) -> Arc {
        let heights = HEIGHTS.into_iter().flat_map(|height| [height, -height]);
        let arcs = heights.map(|height| Arc { from, to, height });
        let costed =
            arcs.filter(|arc| arc.length() >= SHORTEST).map(|arc| (obstacles.cost(arc), arc));
        let best = costed.min_by(|a, b| a.0.total_cmp(&b.0));
        let best = best.map_or(Arc::straight(from, to), |(_, arc)| arc);
        obstacles.add_line(best);
        best
    }

    /// Draws the part that lies `gap` away from both ends, with a head.
    pub fn draw(self, scene: &mut Scene, gap: f32, pen: Pen, dash: Dash) {
        let leaving = |end: Point, gap: f32, part: fn(f32) -> f32| {
            let mut parts = (0..=500u16).map(|step| part(f32::from(step) / 1000.0));
            parts.find(|&part| distance(self.at(part), end) >= gap).unwrap_or(0.5)
        };
        let start = leaving(self.from, gap, |part| part);
        let tip = self.at(leaving(self.to, gap, |part| 1.0 - part));
        let neck = leaving(self.to, gap + HEAD_LENGTH, |part| 1.0 - part);
        scene.0.push(Shape::Curve { points: self.cubic(start, neck), pen, dash });
        let neck = self.at(neck);
        let across = HEAD_WIDTH / 2.0 / distance(neck, tip);
        let (dx, dy) = (across * (tip.1 - neck.1), across * (neck.0 - tip.0));
        let corners = vec![tip, (neck.0 + dx, neck.1 + dy), (neck.0 - dx, neck.1 - dy)];
        scene.0.push(Shape::Polygon { corners, colour: pen.colour });
    }

    /// The control point of the parabola as a quadratic Bézier curve.
    fn control(self) -> Point {
        let (Arc { from, to, height }, (x, y)) = (self, towards(self.from, self.to, 0.5));
        let across = 2.0 * height / distance(from, to);
        (x - across * (to.1 - from.1), y + across * (to.0 - from.0))
    }

    /// De Casteljau's construction with two parameters. Equal ones give a point of the arc, and
    /// unequal ones the control point of the part between them.
    fn blossom(self, first: f32, second: f32) -> Point {
        let control = self.control();
        towards(towards(self.from, control, first), towards(control, self.to, first), second)
    }

    fn at(self, part: f32) -> Point {
        self.blossom(part, part)
    }

    /// The part from `start` to `end`, as a cubic Bézier curve.
    fn cubic(self, start: f32, end: f32) -> [Point; 4] {
        let (from, control, to) = (self.at(start), self.blossom(start, end), self.at(end));
        [from, towards(from, control, 2.0 / 3.0), towards(to, control, 2.0 / 3.0), to]
    }

    /// A little less than the true one.
    fn length(self) -> f32 {
        2.0 * distance(self.from, self.at(0.5))
    }

    fn points(self) -> impl Iterator<Item = Point> {
        let count = (self.length() / STRIDE) as u16;
        (1..count).map(move |step| self.at(f32::from(step) / f32::from(count)))
    }
}

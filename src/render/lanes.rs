//! Where arrows run so that none hides another: side by side where they share a line, and
//! stopping short where they share a target.

use resvg::tiny_skia::Point;

use super::layout::SQUARE;

/// The width that an arrow of full size needs, with its head and rim.
const LANE: f32 = 38.0;
/// The size of arrows that run side by side, unless there are too many for a square.
const SHARED_SCALE: f32 = 0.85;

/// An arrow's middle line.
pub(super) struct Route {
    /// The start, a knight's bend, and the end.
    pub points: Vec<Point>,
    /// Its thickness, from 1 down.
    pub scale: f32,
    /// Another comes to the same square from another direction.
    pub shares_target: bool,
}

/// A straight part of a route.
struct Leg {
    route: usize,
    /// Which of the route's points it starts at.
    first: usize,
    /// The same for both directions along a line.
    along: Point,
    /// Where its ends are along that line, and where the line is across it.
    span: (f32, f32),
    across: f32,
    /// Where the rest of its route lies across the line. In this order, knights do not cross.
    leaning: f32,
}

/// A route for each pair of the middles of two different squares.
pub(super) fn routes(ends: &[(Point, Point)]) -> Vec<Route> {
    let corners = |&(from, to): &(Point, Point)| [Some(from), knight_bend(from, to), Some(to)];
    let lines = ends.iter().map(|it| corners(it).into_iter().flatten());
    let lines: Vec<Vec<Point>> = lines.map(Iterator::collect).collect();
    let arrival = |line: &[Point]| direction(line[line.len() - 2], line[line.len() - 1]);
    let route = |line: &Vec<Point>| Route {
        points: line.clone(),
        scale: 1.0,
        shares_target: (lines.iter())
            .any(|other| other.last() == line.last() && arrival(other).dot(arrival(line)) < 0.99),
    };
    let mut routes: Vec<Route> = lines.iter().map(route).collect();

    let mut legs: Vec<Leg> = (lines.iter().enumerate())
        .flat_map(|(route, line)| (0..line.len() - 1).map(move |at| Leg::new(route, line, at)))
        .collect();
    while let Some(leg) = legs.pop() {
        let mut group = vec![leg];
        while let Some(next) = (legs.iter()).position(|it| group.iter().any(|leg| leg.overlaps(it)))
        {
            group.push(legs.remove(next));
        }
        if group.len() > 1 {
            spread(group, &mut routes);
        }
    }
    routes
}

/// Gives each of the legs on one line a lane of its own.
fn spread(mut group: Vec<Leg>, routes: &mut [Route]) {
    group.sort_by(|a, b| (a.leaning.total_cmp(&b.leaning)).then(a.route.cmp(&b.route)));
    let count = group.len() as f32;
    let scale = SHARED_SCALE.min(SQUARE as f32 / (count * LANE));
    for (lane, leg) in group.iter().enumerate() {
        let mut shift = normal(leg.along);
        shift.scale((lane as f32 - (count - 1.0) / 2.0) * LANE * scale);
        let route = &mut routes[leg.route];
        route.scale = route.scale.min(scale);
        for point in &mut route.points[leg.first..leg.first + 2] {
            *point += shift;
        }
    }
}

impl Leg {
    fn new(route: usize, line: &[Point], first: usize) -> Leg {
        let (mut start, mut end) = (line[first], line[first + 1]);
        if (start.x, start.y) > (end.x, end.y) {
            (start, end) = (end, start);
        }
        let along = direction(start, end);
        let offset = |point: &Point| (*point - start).dot(normal(along));
        Leg {
            route,
            first,
            along,
            span: (start.dot(along), end.dot(along)),
            across: start.dot(normal(along)),
            leaning: line.iter().map(offset).sum::<f32>().round(),
        }
    }

    fn overlaps(&self, other: &Leg) -> bool {
        self.along.dot(other.along) > 0.9999
            && (self.across - other.across).abs() < 1.0
            && self.span.1.min(other.span.1) - self.span.0.max(other.span.0) > 1.0
    }
}

fn direction(from: Point, to: Point) -> Point {
    let mut step = to - from;
    step.normalize();
    step
}

fn normal(along: Point) -> Point {
    Point::from_xy(-along.y, along.x)
}

/// Where a knight's move turns, after its long leg.
fn knight_bend(from: Point, to: Point) -> Option<Point> {
    let squares = |pixels: f32| pixels.abs() as usize / SQUARE;
    match (squares(to.x - from.x), squares(to.y - from.y)) {
        (1, 2) => Some(Point::from_xy(from.x, to.y)),
        (2, 1) => Some(Point::from_xy(to.x, from.y)),
        _ => None,
    }
}

//! Charts of many levels: histograms, clouds of points, and times on a logarithmic scale.

use std::collections::BTreeMap;

use levelsmith::wording::{counted, thousands};

use super::{Axis, FIGURES, FOOT, Ink, LABELS, Rows, WIDTH, line, svg, text};
use crate::findings::{duration, figure};
use crate::statistics::Summary;
use crate::statistics::bins::Bins;

const LEFT: f64 = 50.0;
const TOP: f64 = 20.0;

impl Axis {
    /// A scale with a little room round all `values`.
    fn round(values: impl Iterator<Item = f64>, [left, right]: [f64; 2]) -> Self {
        let widen = |(least, most): (f64, f64), value: f64| (least.min(value), most.max(value));
        let (least, most) = values.fold((f64::MAX, f64::MIN), widen);
        let room = if least < most { (most - least) / 25.0 } else { 0.5 };
        Self { least: least - room, most: most + room, left, right }
    }

    /// The ticks of a scale of the logarithms of seconds.
    fn times(self) -> impl Iterator<Item = (f64, String)> {
        let steps: &[f64] = match self.most - self.least {
            ..1.8 => &[1.0, 2.0, 5.0],
            ..2.8 => &[1.0, 3.0],
            _ => &[1.0],
        };
        let decades = self.least.floor() as i32..=self.most.ceil() as i32;
        decades
            .flat_map(move |power| steps.iter().map(move |step| step * libm::exp10(power.into())))
            .map(|seconds| (libm::log10(seconds), duration(seconds)))
            .filter(move |(place, _)| (self.least..=self.most).contains(place))
    }

    /// Draws it as the upright scale, with lines across to `right`.
    fn draw_upright(self, ticks: impl Iterator<Item = (f64, String)>, right: f64) -> String {
        let tick = |(value, label): (f64, String)| {
            let y = self.x(value);
            line("grid", [LEFT - 3.0, y], [right, y]) + &text("side", [LEFT - 6.0, y + 4.0], &label)
        };
        ticks.map(tick).collect()
    }

    fn numbers(self, is_whole: bool) -> impl Iterator<Item = (f64, String)> {
        self.ticks(grain(is_whole)).map(|value| (value, value.to_string()))
    }
}

fn grain(is_whole: bool) -> f64 {
    if is_whole { 1.0 } else { 1e-6 }
}

fn rows_round(values: impl Iterator<Item = f64>) -> Rows {
    let axis = Axis::round(values, [LABELS, WIDTH - FIGURES - 6.0]);
    Rows { axis, marks: String::new(), top: 0.0 }
}

/// A box for each named sample, with its median beside it.
pub(crate) fn boxes(name: &str, is_whole: bool, samples: &[(&str, Summary)]) -> String {
    let mut rows = rows_round(samples.iter().flat_map(|(_, one)| [one.least, one.most]));
    for &(label, summary) in samples {
        rows.spread(label, summary, Ink::Solid, &figure(summary.median));
    }
    rows.finish(&format!("Box plots of {name}"), name, grain(is_whole))
}

/// The same for seconds, which may lie far apart.
pub(crate) fn timed_boxes(samples: &[(&str, Ink, Summary)]) -> String {
    let ends = samples.iter().flat_map(|(.., one)| [one.least, one.most]);
    let mut rows = rows_round(ends.map(libm::log10));
    for &(label, ink, seconds) in samples {
        let Summary { least, lower, median, upper, most, .. } = seconds;
        let [least, lower, median, upper, most] =
            [least, lower, median, upper, most].map(libm::log10);
        let logarithms = Summary { least, lower, median, upper, most, ..seconds };
        rows.spread(label, logarithms, ink, &duration(seconds.median));
    }
    let scale = rows.axis.draw_at(rows.axis.times(), "time (logarithmic)", rows.top);
    svg("Box plots of time", rows.top + FOOT, &(scale + &rows.marks))
}

/// None for an empty sample.
pub(crate) fn histogram(name: &str, is_whole: bool, sample: &[f64]) -> Option<String> {
    const BOTTOM: f64 = 120.0;
    let Bins { start, width, counts, outliers } = Bins::of(sample, is_whole)?;
    let edge = |bin: usize| start + bin as f64 * width;
    let across = Axis::round([start, edge(counts.len())].into_iter(), [LEFT, WIDTH - 10.0]);
    let up = Axis { least: 0.0, most: *counts.iter().max()? as f64, left: BOTTOM, right: TOP };
    let counted_ticks = up.ticks((up.most / 4.0).max(1.0)).map(|count| (count, figure(count)));
    let mut marks = up.draw_upright(counted_ticks, across.right);
    marks += &across.draw(name, grain(is_whole), BOTTOM);
    for (bin, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
        let (x, y) = (across.x(edge(bin)), up.x(count as f64).min(BOTTOM - 1.0));
        let (wide, high) = (across.x(edge(bin + 1)) - x, BOTTOM - y);
        let wide = wide - (wide / 8.0).min(1.0);
        marks += &format!(
            r#"<rect class="bin" x="{x:.1}" y="{y:.1}" width="{wide:.2}" height="{high:.1}"/>"#
        );
    }
    let mut note = format!("bins of {}", figure(width));
    if outliers > 0 {
        note += &format!("; {} not shown", counted(outliers as u64, "far outlier"));
    }
    marks += &text("side", [across.right, TOP - 8.0], &note);
    Some(svg(&format!("Histogram of {name}"), BOTTOM + FOOT, &marks))
}

/// Each axis is a name and whether it is whole. Points that would overlap merge into larger dots,
/// so that the chart's size does not grow with their number.
pub(crate) fn cloud(
    axes: [(&str, bool); 2],
    points: &[[f64; 2]],
    pins: &[(String, [f64; 2])],
) -> String {
    const BOTTOM: f64 = 300.0;
    const CELL: f64 = 4.0;
    let [(x_name, x_is_whole), (y_name, y_is_whole)] = axes;
    let across = Axis::round(points.iter().map(|point| point[0]), [LEFT, WIDTH - 10.0]);
    let up = Axis::round(points.iter().map(|point| point[1]), [BOTTOM, TOP]);
    let mut marks = across.draw(x_name, grain(x_is_whole), BOTTOM);
    marks += &up.draw_upright(up.numbers(y_is_whole), across.right);
    marks += &text("note", [0.0, TOP - 10.0], y_name);
    let mut dots = BTreeMap::new();
    for &[x, y] in points {
        let at = [across.x(x), up.x(y)];
        dots.entry(at.map(|place| (place / CELL) as u32)).or_insert((at, 0.0)).1 += 1.0;
    }
    let fullest = dots.values().fold(8.0, |most: f64, dot| most.max(dot.1));
    for (at, count) in dots.into_values() {
        marks += &circle("dot", at, (5.0 * (count / fullest).sqrt()).max(1.3));
    }
    for (label, [x, y]) in pins {
        let (x, y) = (across.x(*x), up.x(*y));
        marks += &(circle("pin", [x, y], 8.0) + &text("mark", [x, y + 4.2], label));
    }
    svg(&format!("{y_name} against {x_name}"), BOTTOM + FOOT, &marks)
}

/// A named line of seconds for each series, over the same `sides`. Both scales are logarithmic.
pub(crate) fn growth(sides: &[u32], series: &[(&str, Vec<f64>)]) -> String {
    const BOTTOM: f64 = 250.0;
    let places = || sides.iter().map(|&side| libm::log10(side.into()));
    let across = Axis::round(places(), [LEFT, WIDTH - 86.0]);
    let times = series.iter().flat_map(|(_, times)| times);
    let up = Axis::round(times.copied().map(libm::log10), [BOTTOM, 4.0]);
    let mut free_from = 0.0;
    let has_room = |&(place, _): &(f64, String)| {
        (across.x(place) >= free_from).then(|| free_from = across.x(place) + 34.0).is_some()
    };
    let ticks = places().zip(sides.iter().map(|&side| thousands(side.into()))).filter(has_room);
    let mut marks = across.draw_at(ticks, "side, in tiles", BOTTOM);
    marks += &up.draw_upright(up.times(), across.right);

    let point = |(place, &time): (f64, &f64)| [across.x(place), up.x(libm::log10(time))];
    let mut curves: Vec<(usize, Vec<[f64; 2]>)> = series
        .iter()
        .map(|(_, times)| places().zip(times).map(point).collect())
        .enumerate()
        .collect();
    let end = |points: &[[f64; 2]]| points.last().map_or(0.0, |point| point[1]);
    curves.sort_by(|a, b| end(&a.1).total_cmp(&end(&b.1)));
    let mut label_y = f64::MIN;
    for (index, points) in curves {
        label_y = (end(&points) + 4.0).max(label_y + 13.0);
        let path: Vec<String> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        marks +=
            &format!(r#"<g class="curve curve-{index}"><polyline points="{}"/>"#, path.join(" "));
        marks.extend(points.iter().map(|&at| circle("point", at, 2.6)));
        marks += &(text("label", [across.right + 2.0, label_y], series[index].0) + "</g>");
    }
    svg("Time against size", BOTTOM + FOOT, &marks)
}

fn circle(class: &str, [x, y]: [f64; 2], radius: f64) -> String {
    format!(r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#)
}

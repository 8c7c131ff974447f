//! A line chart. Its lines stretch with the page, and its labels keep their size.

use pentad_records::picture::escape;

use super::{caption, each};

/// As many as the style sheet has colours for.
pub const MAX_LINES: usize = 12;

pub struct Series {
    pub name: String,
    pub points: Vec<[f64; 2]>,
    /// The outline of an area around the line, if it has one.
    pub band: Vec<[f64; 2]>,
}

pub struct Chart<'a> {
    pub series: Vec<Series>,
    pub about: &'a str,
    /// The unit of the horizontal axis.
    pub across: &'a str,
}

/// Whole steps of 1, 2 or 5 times a power of ten.
struct Axis {
    ticks: Vec<f64>,
}

impl Axis {
    fn spanning(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |it, x| (it.0.min(x), it.1.max(x)));
        let rough = ((high - low) / 6.0).max(1.0);
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&it| it >= rough);
        let step = step.unwrap_or(10.0 * power);
        let (first, last) = ((low / step).floor() as i64, (high / step).ceil() as i64);
        Self { ticks: (first..=last.max(first + 1)).map(|tick| tick as f64 * step).collect() }
    }

    /// In percent of the axis.
    fn place(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        100.0 * (value - low) / (high - low)
    }

    fn labels(&self, side: &str) -> String {
        each(&self.ticks, |&tick| {
            let text =
                if tick.abs() < 1e4 { format!("{tick}") } else { format!("{}k", tick / 1e3) };
            format!(r#"<span class="{side}" style="{side}:{:.1}%">{text}</span>"#, self.place(tick))
        })
    }
}

impl Chart<'_> {
    /// Nothing, if there are no points.
    pub fn draw(&self) -> String {
        let points = || self.series.iter().flat_map(|series| &series.points);
        if points().next().is_none() {
            return String::new();
        }
        // A band starts very wide, so only its last quarter has to fit.
        let across = Axis::spanning(points().map(|point| point[0]).chain([0.0]));
        let bands = self.series.iter().flat_map(|series| &series.band);
        let late = points().fold(0.0, |last, point| point[0].max(last)) * 0.75;
        let up = Axis::spanning(points().chain(bands.filter(|it| it[0] >= late)).map(|it| it[1]));
        let path = |points: &[[f64; 2]]| {
            each(points, |&[x, y]| format!(" {:.1},{:.1}", across.place(x), 100.0 - up.place(y)))
        };
        let drawn = || self.series.iter().enumerate().filter(|(_, it)| !it.points.is_empty());
        let lines = each(drawn().rev(), |(index, Series { name, points, band })| {
            let (name, band, line) = (escape(name), path(band), path(points));
            format!(
                "<g class=\"c{index}\"><title>{name}</title><polygon points=\"{band}\"/>\
                 <path d=\"M{line}h0\"/></g>\n"
            )
        });
        let key = each(drawn(), |(index, series)| {
            format!(r#"<li class="c{index}"><bdi>{}</bdi></li>"#, escape(&series.name))
        });
        let grid = each(&up.ticks, |&tick| format!("M0 {:.1}h100", up.place(tick)));
        let (about, unit) = (escape(self.about), self.across);
        let labels = up.labels("bottom") + &across.labels("left");
        format!(
            "{}<figure><div class=\"plot\"><svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\" \
             role=\"img\" aria-label=\"{about}\"><path class=\"grid\" d=\"{grid}\"/>\n{lines}</svg>\
             {labels}<small>{unit}</small></div><ul class=\"key\">{key}</ul></figure>",
            caption(self.about)
        )
    }
}

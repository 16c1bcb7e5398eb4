//! Makes the labels of criterion's plots legible, and leaves their data alone.
//!
//! Each step looks for what criterion 0.8 draws. If that is not there, it changes nothing.

use regex_lite::{Captures, Regex};

/// The room for a solver's name, which criterion is given with at most 53 characters.
fn room_for(names: &[String]) -> i32 {
    names.iter().map(|name| 6 * name.len() as i32).max().unwrap_or(0)
}

/// criterion leaves 100 pixels for `group/solver`, and cuts off the rest.
pub(super) fn violins(svg: &str, group: &str, names: &[String]) -> String {
    let svg = svg.replace(&format!("\n{group}/"), "\n").replace("\nInput\n", "\n\n");
    widen(&without_idle_points(&svg), (room_for(names) - 100).max(0), 0)
}

/// A violin has 500 points a side, most of them on a level stretch. The shape is the same without those.
fn without_idle_points(svg: &str) -> String {
    let outlines = regex(r#"(<polygon [^>]*points=")([^"]*)"#);
    let thinned = outlines.replace_all(svg, |found: &Captures| {
        let points: Vec<&str> = found[2].split_whitespace().collect();
        let stretches = points.chunk_by(|a, b| a.split(',').nth(1) == b.split(',').nth(1));
        let mut ends: Vec<&str> =
            stretches.flat_map(|level| [level[0], level[level.len() - 1]]).collect();
        ends.dedup();
        format!("{}{}", &found[1], ends.join(" "))
    });
    thinned.into_owned()
}

/// criterion puts the key on top of the curves, and leaves a narrow log axis without labels.
pub(super) fn lines(svg: &str, axis: &str, sizes: &[u64], names: &[String]) -> String {
    let svg = svg.replace("\nInput\n", &format!("\n{axis}\n"));
    let svg = svg
        .replace("<text x=\"131\"", "<text x=\"980\"")
        .replace("<rect x=\"101\"", "<rect x=\"950\"");
    let mut svg = widen(&svg, 0, 24 + room_for(names));

    let circles = regex(r#"<circle cx="(\d+)""#);
    let mut places: Vec<u32> =
        circles.captures_iter(&svg).filter_map(|found| found[1].parse().ok()).collect();
    places.sort_unstable();
    places.dedup();
    if places.len() == sizes.len() {
        let ticks = regex(r#"<text x="\d+" y="484"[^>]*>[^<]*</text>\n<polyline[^>]*>\n"#);
        let labels = places.iter().zip(sizes).map(|(x, size)| {
            format!("<text x=\"{x}\" y=\"492\" text-anchor=\"middle\" font-family=\"sans-serif\" font-size=\"10\">{size}</text>\n")
        });
        svg =
            ticks.replace_all(&svg, "").replace("</svg>", &(labels.collect::<String>() + "</svg>"));
    }
    svg
}

/// Adds margins, and a white ground for viewers with a dark theme.
fn widen(svg: &str, left: i32, right: i32) -> String {
    let opening = regex(r#"^<svg width="(\d{1,4})" height="(\d+)" viewBox="[^"]*"([^>]*)>"#);
    let wider = opening.replace(svg, |found: &Captures| {
        let (width, height) = (left + found[1].parse().unwrap_or(0) + right, &found[2]);
        let size = format!("width=\"{width}\" height=\"{height}\"");
        format!("<svg {size} viewBox=\"{} 0 {width} {height}\"{}>\n<rect x=\"{}\" {size} fill=\"#FFFFFF\"/>", -left, &found[3], -left)
    });
    wider.into_owned()
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

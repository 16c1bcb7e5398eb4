//! How a map of winners reads.

use super::{Block, check, document::listing, units};
use crate::results::WinnerMap;

/// For a terminal: a letter for each winner.
pub(crate) fn blocks(map: &WinnerMap) -> Vec<Block> {
    let (winners, across) = (map.winners(), map.values(|cell| cell.x));
    let letter = |name: &String| match winners.iter().position(|winner| *winner == name) {
        Some(place @ ..26) => char::from(b'A' + place as u8).to_string(),
        _ => name.clone(),
    };
    let rows = map.values(|cell| cell.y).into_iter().rev().map(|y| {
        let cells = across.iter().filter_map(|&x| map.cell(x, y)).map(|cell| {
            let letters: Vec<String> = cell.winners.iter().map(letter).collect();
            format!(
                "{}{}",
                if letters.is_empty() { "-".into() } else { letters.join("=") },
                if cell.cut_off.is_empty() { "" } else { "*" }
            )
        });
        [units::whole(y)].into_iter().chain(cells).collect()
    });
    let titles: Vec<String> = [format!("{} \\ {}", map.y, map.x)]
        .into_iter()
        .chain(across.iter().map(|&x| format!(">{}", units::whole(x))))
        .collect();
    let cut_off: Vec<&String> = map
        .solvers
        .iter()
        .filter(|name| map.cells.iter().any(|cell| cell.cut_off.contains(name)))
        .collect();
    let signs = [
        map.cells.iter().any(|cell| cell.winners.len() > 1).then(|| "=: no clear winner".into()),
        (!cut_off.is_empty())
            .then(|| format!("*: a solver was cut off or declined ({})", listing(&cut_off))),
        map.cells
            .iter()
            .any(|cell| cell.winners.is_empty())
            .then(|| "-: no solver was timed, or there is no such input".into()),
    ];
    let key = winners
        .iter()
        .map(|name| format!("{}: {name}", letter(name)))
        .chain(signs.into_iter().flatten());
    let mut blocks = vec![
        Block::heading(4, format!("the fastest solver by {} and {}: {}", map.x, map.y, map.about)),
        Block::table(&titles.iter().map(String::as_str).collect::<Vec<_>>(), rows),
        Block::List(key.collect()),
        Block::Paragraph(summary(map)),
    ];
    blocks.extend(check::findings(&map.failures, &map.disputes));
    blocks
}

pub(crate) fn summary(map: &WinnerMap) -> String {
    let wins =
        |name: &String| map.cells.iter().filter(|cell| cell.winners == [name.clone()]).count();
    let mut winners: Vec<(&String, usize)> = map
        .winners()
        .into_iter()
        .map(|name| (name, wins(name)))
        .filter(|winner| winner.1 > 0)
        .collect();
    winners.sort_unstable_by_key(|&(name, wins)| (std::cmp::Reverse(wins), name));
    let mut parts: Vec<String> =
        winners.iter().map(|(name, wins)| format!("{name} is fastest in {wins}")).collect();
    for (what, count) in [("there is no clear winner", 2..usize::MAX), ("no one was timed", 0..1)] {
        let cells = map.cells.iter().filter(|cell| count.contains(&cell.winners.len())).count();
        parts.extend((cells > 0).then(|| format!("{what} in {cells}")));
    }
    let field = if map.solvers.len() <= 4 {
        listing(&map.solvers)
    } else {
        format!("{} solvers", map.solvers.len())
    };
    format!(
        "{field} raced in {}: {}.",
        units::some(map.cells.len() as u64, "cell"),
        listing(&parts)
    )
}

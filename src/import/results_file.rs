//! Opens a results file. It may be damaged, edited, or from another release.

use std::collections::HashSet;

use serde::Deserialize;

use crate::{
    error::{Error, Result, excerpt},
    import::text::Text,
    json,
    results::{Explanation, FORMAT, Plot, ProblemRecord, Record, WinnerMap},
};

/// Laying out a report compares the items of a list with each other, so lists are bounded.
const MOST_ITEMS: usize = 10_000;

impl Record {
    pub fn read(text: &Text) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<u64>,
        }

        let fault = |cause: String| Error::in_file(&text.origin, cause);
        let malformed = |error: serde_json::Error| {
            let cause = match error.is_eof() {
                true => "the file ends too early, so it was cut short".into(),
                false => format!("at column {}: {}", error.column(), json::cause(&error)),
            };
            Error::at_line(&text.origin, error.line(), cause)
        };
        const FOREIGN: &str = "this is not the results.json of `bench` or `scale`";
        if !text.content.trim_start().starts_with('{') {
            return Err(fault(FOREIGN.into()));
        }
        text.limit_nesting()?;
        match serde_json::from_str::<Header>(&text.content).map_err(malformed)?.format {
            None | Some(0) => return Err(fault(format!("{FOREIGN}: it states no format"))),
            Some(format) if format > FORMAT.into() => {
                return Err(fault(format!(
                    "it has format {format}, and this solverlab reads up to format {FORMAT}. Use a newer solverlab"
                )));
            }
            Some(_) => {}
        }
        let record: Self = json::parse_traced(&text.content).map_err(fault)?;
        for problem in &record.problems {
            let place = |cause| fault(format!("problem `{}`: {cause}", excerpt(&problem.name)));
            problem.validate().map_err(place)?;
        }
        Ok(record)
    }
}

fn require(holds: bool, cause: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.into()) }
}

fn is_time(ns: &f64) -> bool {
    (0.0..1e30).contains(ns)
}

impl ProblemRecord {
    /// Holds it to all that a report takes for granted.
    fn validate(&self) -> Result<(), String> {
        let (race, sweeps) = (&self.race, &self.sweeps);
        let in_sweeps = sweeps
            .iter()
            .flat_map(|sweep| [sweep.series.len(), sweep.fits.len(), sweep.claims.len()]);
        let lengths = [
            self.solvers.len(),
            race.workloads.len(),
            race.rows.len(),
            race.overall.len(),
            self.contrasts.len(),
        ];
        let longest = lengths.into_iter().chain(in_sweeps).max().unwrap_or(0);
        require(longest <= MOST_ITEMS, "it has more than the limit of 10,000 rows in one table")?;

        let is_drawable =
            |map: &WinnerMap| map.cells.len() <= 400 && map.solvers.len() <= MOST_ITEMS;
        require(
            self.winners.iter().all(is_drawable),
            "its map has more than the limit of 400 cells",
        )?;
        let solvers: HashSet<&str> = self.solver_names().into_iter().collect();
        let workloads: HashSet<&String> = race.workloads.iter().map(|load| &load.name).collect();
        require(solvers.len() == self.solvers.len(), "a solver is listed twice")?;
        require(workloads.len() == race.workloads.len(), "a workload is listed twice")?;
        let series = sweeps.iter().flat_map(|sweep| &sweep.series);
        let mut measured =
            race.rows.iter().map(|row| &row.solver).chain(series.clone().map(|all| &all.solver));
        if let Some(stranger) = measured.find(|name| !solvers.contains(name.as_str())) {
            return Err(format!(
                "`{}` has results but is not among its solvers",
                excerpt(stranger)
            ));
        }
        if let Some(row) = race.rows.iter().find(|row| !workloads.contains(&row.workload)) {
            return Err(format!(
                "`{}` has results but is not among its workloads",
                excerpt(&row.workload)
            ));
        }

        let points =
            series.flat_map(|series| &series.points).map(|point| (point.ns, &point.samples));
        for (ns, samples) in race.rows.iter().map(|row| (row.ns, &row.samples)).chain(points) {
            require(ns.iter().chain(samples).all(is_time), "a time is negative or absurdly long")?;
            require(ns.is_none() || !samples.is_empty(), "a time has no samples")?;
        }
        require(
            self.criterion.iter().all(Plot::is_ours),
            "a plot's path is not criterion/NAME.svg",
        )?;
        self.pictures.iter().try_for_each(Explanation::validate)
    }
}

impl Plot {
    /// The path is read, written and linked to, so it must not lead anywhere else.
    fn is_ours(&self) -> bool {
        let name = self.path.strip_prefix("criterion/").and_then(|name| name.strip_suffix(".svg"));
        name.is_some_and(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)))
    }
}

impl Explanation {
    fn validate(&self) -> Result<(), String> {
        let (map, (rows, columns)) = (&self.map, self.map.size());
        let is_grid = map.cells.iter().all(|row| row.len() == columns && row.is_ascii());
        require(
            is_grid && (1..=1 << 18).contains(&(rows * columns)),
            "a picture is not a grid of 1 to 2^18 cells",
        )?;
        let mut marked = map.path.iter().chain(&map.start).chain(&map.target);
        require(
            marked.all(|&(row, column)| row < rows && column < columns),
            "a path leaves its picture",
        )?;
        let fits = |shades: &Vec<String>| shades.is_empty() || shades.len() == rows;
        require(
            self.searches.iter().all(|search| fits(&search.shades)),
            "a search does not fit its picture",
        )
    }
}

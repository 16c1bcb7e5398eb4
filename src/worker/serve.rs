//! The worker's side: runs the solvers of a registry on request.

use std::{
    env, io,
    panic::{self, AssertUnwindSafe},
    process,
    sync::{Arc, Mutex},
};

use super::{
    lines::LineCounter,
    protocol::{self, HEAP_SEED, Offer, Reply, Request},
    runner::{Acceptance, Runner},
    timing,
};
use crate::{
    api::{Case, case::Parser},
    error::Error,
};

/// A problem whose solvers are compiled into this executable.
pub(crate) struct Served {
    pub offer: Offer,
    pub parse_case: Parser<Case>,
    /// One for each solver of the offer.
    pub runners: Vec<(Arc<dyn Runner>, Acceptance)>,
    /// Whether one of them uses several threads.
    pub has_threads: bool,
}

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Answers requests until standard input ends.
pub(crate) fn serve(problems: &[Served]) -> io::Result<()> {
    timing::steady_the_allocator();
    let seed = env::var(HEAP_SEED).ok().and_then(|seed| seed.parse().ok());
    let _padding = timing::scatter_the_heap(seed.unwrap_or(process::id().into()));
    panic::set_hook(Box::new(|info| {
        if let Ok(mut last) = LAST_PANIC.lock() {
            *last = info.to_string().replace('\n', " ");
        }
    }));

    let mut state = State { problems, loaded: None };
    protocol::converse(problems.iter().map(|problem| problem.offer.clone()).collect(), |request| {
        panic::catch_unwind(AssertUnwindSafe(|| state.serve(request))).unwrap_or_else(|_| {
            let message = LAST_PANIC.lock().map(|last| last.clone()).unwrap_or_default();
            Ok(Reply { crash: Some(message), ..Reply::default() })
        })
    })
}

struct State<'a> {
    problems: &'a [Served],
    loaded: Option<(&'a Served, Vec<Case>)>,
}

impl State<'_> {
    fn serve(&mut self, request: &Request) -> Result<Reply, String> {
        match request.op.as_str() {
            "load" => self.load(request),
            "solve" | "count" | "trace" => self.run(request),
            other => Err(format!("unknown op `{other}`")),
        }
    }

    fn load(&mut self, request: &Request) -> Result<Reply, String> {
        self.loaded = None;
        let problem = &self.problems[place(
            "problem",
            &request.problem,
            self.problems.iter().map(|problem| &problem.offer.name),
        )?];
        let cases = request.cases.iter().map(|case| (problem.parse_case)(case.text()));
        self.loaded = Some((problem, cases.collect::<Result<_, _>>()?));
        Ok(Reply::default())
    }

    fn run(&self, request: &Request) -> Result<Reply, String> {
        let (problem, cases) = self.loaded.as_ref().ok_or("no cases are loaded")?;
        let cases = &cases[..request.take.unwrap_or(usize::MAX).min(cases.len())];
        let (runner, accepts) =
            &problem.runners[place("solver", &request.solver, problem.offer.solvers.iter())?];
        if !cases.iter().all(|case| accepts(case)) {
            return Ok(Reply { declined: true, ..Reply::default() });
        }
        if request.op == "count" {
            // The threads of a pool allocate as they start, which must be over before the heap is watched.
            if self.problems.iter().any(|own| own.has_threads) {
                rayon::broadcast(|_| ());
            }
            let (counts, answers) = match LineCounter::find() {
                Some(counter) => {
                    cases.iter().map(|case| runner.count_lines(case, &counter)).unzip()
                }
                None => cases.iter().map(|case| runner.count(case)).unzip(),
            };
            return Ok(Reply { answers, counts, ..Reply::default() });
        }
        if request.op == "trace" {
            let (traces, answers) = cases.iter().map(|case| runner.trace(case)).unzip();
            return Ok(Reply { answers, traces, ..Reply::default() });
        }
        let (time, answers) = runner.time(cases, request.passes.unwrap_or(1).max(1));
        Ok(Reply { answers, ns: u64::try_from(time.as_nanos()).ok(), ..Reply::default() })
    }
}

fn place<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a String> + Clone,
) -> Result<usize, String> {
    let place = known.clone().position(|known| known == name);
    place.ok_or_else(|| Error::unknown(what, name, known.map(String::as_str)).to_string())
}

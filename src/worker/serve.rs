//! The worker's side: runs the solvers of a registry on request.

use std::{
    env,
    io::{self, BufRead, Write},
    panic::{self, AssertUnwindSafe},
    process,
    sync::{Arc, Mutex},
};

use serde::Serialize;

use super::{
    protocol::{Greeting, HEAP_SEED, MARKER, Offer, Reply, Request, VERSION},
    runner::Runner,
    timing,
};
use crate::{api::Case, error::Error, import::cases::Parser, json};

/// A problem whose solvers are compiled into this executable.
pub(crate) struct Served {
    pub offer: Offer,
    pub parse_case: Parser<Case>,
    /// One for each solver of the offer.
    pub runners: Vec<Arc<dyn Runner>>,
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

    send(&Greeting {
        protocol: VERSION,
        problems: problems.iter().map(|problem| problem.offer.clone()).collect(),
    })?;

    let mut state = State { problems, loaded: None };
    for line in io::stdin().lock().lines() {
        let request = json::parse(&line?);
        let served = panic::catch_unwind(AssertUnwindSafe(|| state.serve(&request?)));
        send(&match served {
            Ok(Ok(reply)) => reply,
            Ok(Err(error)) => Reply { error: Some(error), ..Reply::default() },
            Err(_) => {
                let message = LAST_PANIC.lock().map(|last| last.clone()).unwrap_or_default();
                Reply { crash: Some(message), ..Reply::default() }
            }
        })?;
    }
    Ok(())
}

/// The reply begins on a fresh line, in case a solver has printed half of one.
fn send(message: &impl Serialize) -> io::Result<()> {
    let line = format!("\n{MARKER}{}\n", serde_json::to_string(message)?);
    let mut stdout = io::stdout().lock();
    stdout.write_all(line.as_bytes())?;
    stdout.flush()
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
        let runner =
            &problem.runners[place("solver", &request.solver, problem.offer.solvers.iter())?];
        if !cases.iter().all(|case| runner.accepts(case)) {
            return Ok(Reply { declined: true, ..Reply::default() });
        }
        if request.op == "count" {
            let (counts, answers) = cases.iter().map(|case| runner.count(case)).unzip();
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

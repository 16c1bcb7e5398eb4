//! Runs a solver and an interactor, each with the other's output as its input.
//!
//! All that they say passes through here. A side sees its input end only when this file lets it, so it
//! is always known which of them went wrong first.

use std::{
    fs::File,
    io::{self, PipeReader, PipeWriter, Read, Write},
    process::Command,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use super::{
    execution::{self, Finished},
    task::Stop,
    transcript::Transcript,
    usage,
    watchdog::{Watched, lock},
};
use crate::error::{Error, Result};

const SOLVER: usize = 0;
const INTERACTOR: usize = 1;

const TICK: Duration = Duration::from_millis(20);
/// Two sides that are both seen reading for this long will never go on.
const STALL: Duration = Duration::from_millis(100);
/// How long a side gets to react to the end of the other.
const GRACE: Duration = Duration::from_secs(1);

pub(crate) struct Dialogue {
    pub ending: Ending,
    /// It has no standard output.
    pub solver: Finished,
    pub interactor: Finished,
    /// The solver's CPU time.
    pub time: Duration,
    pub transcript: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    /// The interactor ended by itself, with all the input that it asked for.
    InteractorFirst,
    /// The solver ended or overran its limit, and the interactor was then told so.
    SolverFirst,
    /// The solver did nothing for as long as its limit, though it was not waiting for a reply.
    SolverIdle,
    /// Each waited for the other. These say who had output that it had not flushed.
    Stalled { solver_held_back: bool, interactor_held_back: bool },
}

enum Event {
    /// A side has ended, or closed its output.
    Closed(usize),
    Ended(usize),
}

/// `None` once it has been ended.
type Input = Mutex<Option<Arc<PipeWriter>>>;

struct Side {
    watched: Arc<Watched>,
    id: u32,
    /// Its standard input. The other's relay holds it too while it writes.
    input: Arc<Input>,
    errors: File,
    limit: Duration,
    is_closed: bool,
    has_ended: bool,
}

struct Sides {
    sides: [Side; 2],
    events: Receiver<Event>,
    transcript: Arc<Mutex<Transcript>>,
    began: Instant,
}

/// The solver comes first in both arrays. The limits are on CPU time.
pub(crate) fn hold_dialogue(commands: [Command; 2], limits: [Duration; 2]) -> Result<Dialogue> {
    let held = Sides::start(commands, limits).and_then(Sides::finish);
    held.map_err(Error::io("run a solver with its interactor".into()))
}

/// Passes on what one side says, until its output ends. The other may be gone by then.
fn relay((side, mut output): (usize, PipeReader), input: &Input, transcript: &Mutex<Transcript>) {
    let mut chunk = [0; 1 << 14];
    while let Ok(length @ 1..) = output.read(&mut chunk) {
        lock(transcript).add(side, &chunk[..length]);
        let input = lock(input).clone();
        let _ = input.map(|input| (&*input).write_all(&chunk[..length]));
    }
}

impl Side {
    fn start(mut command: Command, limit: Duration) -> io::Result<(Self, PipeReader)> {
        let ((reader, writer), (output, printing)) = (io::pipe()?, io::pipe()?);
        let errors = tempfile::tempfile()?;
        let watched =
            Watched::spawn(command.stdin(reader).stdout(printing).stderr(errors.try_clone()?))?;
        let id = watched.id();
        let side = Self {
            watched: watched.into(),
            id,
            input: Arc::new(Mutex::new(Some(Arc::new(writer)))),
            errors,
            limit,
            is_closed: false,
            has_ended: false,
        };
        Ok((side, output))
    }

    fn is_reading(&self) -> bool {
        usage::family(self.id).into_iter().any(usage::is_reading)
    }

    /// `None` where the system does not tell.
    fn cpu_time(&self) -> Option<Duration> {
        usage::family(self.id).into_iter().filter_map(usage::cpu_time).reduce(|a, b| a + b)
    }

    /// How long it has run or waited for a core.
    fn busy_time(&self) -> Duration {
        let waits = usage::family(self.id).into_iter().flat_map(usage::waits);
        self.cpu_time().unwrap_or_default() + waits.sum::<Duration>()
    }

    fn end_input(&self) {
        lock(&self.input).take();
    }
}

impl Sides {
    fn start([solver, interactor]: [Command; 2], limits: [Duration; 2]) -> io::Result<Self> {
        let (interactor, replies) = Side::start(interactor, limits[INTERACTOR])?;
        let (solver, queries) = Side::start(solver, limits[SOLVER])?;
        let (sides, transcript) = ([solver, interactor], Arc::<Mutex<Transcript>>::default());
        let (sender, events): (Sender<Event>, _) = mpsc::channel();
        for (side, output) in [(SOLVER, queries), (INTERACTOR, replies)] {
            let (input, transcript, closed) =
                (sides[1 - side].input.clone(), transcript.clone(), sender.clone());
            thread::Builder::new().spawn(move || {
                relay((side, output), &input, &transcript);
                closed.send(Event::Closed(side))
            })?;
            let (watched, ended) = (sides[side].watched.clone(), sender.clone());
            thread::Builder::new().spawn(move || {
                watched.wait();
                ended.send(Event::Ended(side))
            })?;
        }
        Ok(Self { sides, events, transcript, began: Instant::now() })
    }

    /// Takes in what happens for at most this long, until `is_done`.
    fn wait(&mut self, most: Duration, is_done: impl Fn(&[Side; 2]) -> bool) -> bool {
        let began = Instant::now();
        while !is_done(&self.sides) {
            let Some(left) = most.checked_sub(began.elapsed()) else { return false };
            match self.events.recv_timeout(left.min(TICK / 10)) {
                Ok(Event::Closed(side)) => self.sides[side].is_closed = true,
                Ok(Event::Ended(side)) => self.sides[side].has_ended = true,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return false,
            }
        }
        true
    }

    /// Where the system does not tell, the time since the start.
    fn cpu_time(&self, side: usize) -> Duration {
        self.sides[side].cpu_time().unwrap_or_else(|| self.began.elapsed())
    }

    fn has_overrun(&self, side: usize) -> bool {
        let Side { has_ended, limit, errors, .. } = &self.sides[side];
        let floods = errors.metadata().is_ok_and(|data| data.len() > execution::MOST_ERRORS);
        !has_ended && (self.cpu_time(side) > *limit || floods)
    }

    /// Waits until `is_done`. That fails if a side overruns its limit, or if neither does anything.
    fn run_until(&mut self, is_done: impl Fn(&[Side; 2]) -> bool) -> bool {
        let (mut before, mut asleep, mut silent) = (None, Duration::ZERO, Duration::ZERO);
        while !self.wait(TICK, &is_done) {
            let [solver, interactor] = &self.sides;
            // An interactor may close its output, and still wait for the answer.
            if interactor.is_closed && interactor.is_reading() {
                solver.end_input();
            }
            let now @ (time, bytes) =
                (solver.busy_time() + interactor.busy_time(), lock(&self.transcript).bytes);
            let (earlier, said) = before.replace(now).unwrap_or_default();
            let is_idle = time.saturating_sub(earlier) < TICK / 10;
            // A solver that waits for its interactor is not to blame for that time.
            asleep += if is_idle && !solver.is_reading() { TICK } else { Duration::ZERO };
            silent = if is_idle && said == bytes { silent + TICK } else { Duration::ZERO };
            if (silent >= STALL && solver.is_reading() && interactor.is_reading())
                || asleep.max(silent) > solver.limit
                || [SOLVER, INTERACTOR].into_iter().any(|side| self.has_overrun(side))
            {
                return false;
            }
        }
        true
    }

    /// Ends both inputs, to see whose output has been waiting in a buffer.
    fn explain_stall(&mut self) -> Ending {
        let (before, last_speaker) = {
            let mut transcript = lock(&self.transcript);
            transcript.is_closed = true;
            (transcript.bytes, transcript.last_speaker())
        };
        let transcript = self.transcript.clone();
        let has_spoken = move |side: usize| lock(&transcript).bytes[side] > before[side];
        let was_reading = self.sides[SOLVER].is_reading();
        self.sides[SOLVER].end_input();
        // Not every way to wait for input can be seen, but a solver that waits reacts at once to its end.
        if !was_reading && !self.wait(STALL, |[solver, _]| solver.is_closed || has_spoken(SOLVER)) {
            return Ending::SolverIdle;
        }
        self.sides[INTERACTOR].end_input();
        self.wait(GRACE, |[solver, interactor]| {
            (solver.is_closed || has_spoken(SOLVER)) && interactor.is_closed && interactor.has_ended
        });
        // Either may only be reacting to the end of its input, so it also matters whose turn it was.
        let was_solvers_turn = has_spoken(SOLVER) && last_speaker == Some(INTERACTOR);
        Ending::Stalled {
            solver_held_back: has_spoken(SOLVER),
            interactor_held_back: has_spoken(INTERACTOR) && !was_solvers_turn,
        }
    }

    /// Lets the dialogue take its course, for as long as that can change the verdict.
    fn follow(&mut self) -> Ending {
        let is_over = self.run_until(|[solver, interactor]| {
            solver.is_closed || (interactor.has_ended && interactor.is_closed)
        });
        if !is_over && !self.has_overrun(SOLVER) && !self.has_overrun(INTERACTOR) {
            return self.explain_stall();
        }
        if !is_over && self.has_overrun(INTERACTOR) {
            return Ending::InteractorFirst;
        }
        // The solver may have ended on a reply that the interactor sent as it gave its verdict.
        self.wait(GRACE, |[_, interactor]| interactor.has_ended || interactor.is_reading());
        if self.sides[INTERACTOR].has_ended {
            return Ending::InteractorFirst;
        }
        if is_over {
            self.sides[INTERACTOR].end_input();
            self.run_until(|[_, interactor]| interactor.has_ended);
        }
        Ending::SolverFirst
    }

    fn end(&self, side: usize) -> io::Result<Finished> {
        let Side { watched, errors, limit, has_ended, .. } = &self.sides[side];
        let (status, cpu_of_fork) = watched.end()?;
        Ok(Finished {
            has_left_work: false,
            status: if *has_ended { Ok(status) } else { Err(Stop::Timeout(*limit)) },
            stdout: Vec::new(),
            stderr: execution::last_words(errors)?,
            printed: 0,
            has_read_input: true,
            elapsed: self.began.elapsed(),
            lasted: Duration::ZERO,
            cpu_of_fork,
        })
    }

    fn finish(mut self) -> io::Result<Dialogue> {
        let ending = self.follow();
        let interactor = self.end(INTERACTOR)?;
        // Once the interactor has ended in any other way than by accepting, the solver no longer matters.
        let matters = match ending {
            Ending::InteractorFirst => matches!(interactor.code(), Some(0 | 42)),
            Ending::SolverFirst => true,
            Ending::SolverIdle | Ending::Stalled { .. } => false,
        };
        if matters && !self.has_overrun(SOLVER) {
            self.wait(GRACE, |[_, interactor]| interactor.is_closed);
            self.sides[SOLVER].end_input();
            self.run_until(|[solver, _]| solver.has_ended);
        }
        let (before, estimate) = (usage::of_children(), self.cpu_time(SOLVER));
        let solver = self.end(SOLVER)?;
        let time = usage::of_children().zip(before).map_or(estimate, |(now, then)| now.0 - then.0);
        let transcript = lock(&self.transcript).text();
        Ok(Dialogue { ending, solver, interactor, time, transcript })
    }
}

//! Says why a process died, and at which line of the user's file, from its last words.
//!
//! This is the only place that reads what runtimes print. Everything else goes by the [`Stop`].

use std::sync::LazyLock;

use regex_lite::Regex;

use super::task::Stop;

const LONGEST_CAUSE: usize = 300;

/// What the runtimes say, the most telling first. The groups make up the cause.
static CAUSES: LazyLock<[Regex; 8]> = LazyLock::new(|| {
    [
        r"has overflowed its stack\s+fatal runtime error: (stack overflow)",
        r"terminate called after throwing an instance of '(.*)'(?:\s+what\(\):\s+(.*))?",
        r"(?m)^\S+:\d+:\d+: runtime error: (.*)",
        r"ERROR: (AddressSanitizer): ([\w-]+)",
        r"(Assertion .* failed)",
        r"(?m)panicked at .*:\n(.*)",
        r#"(?m)^(?:panic:|fatal error:|Exception in thread ".*?") (.*)"#,
        r"(?m)^(\w*Error\b.*)",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});

/// A place in the user's file. Python lists the innermost last, and the others first.
static PLACE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"\bsolution\.\w+:(\d+)|\n\s+at [\w.$<>]+\(\w+\.java:(\d+)\)|\.[cm]?js:(\d+)|(?s:.*)File "[^"<]*", line (\d+)"#;
    Regex::new(pattern).expect("the pattern is valid")
});

const OUT_OF_MEMORY: [&str; 7] = [
    "memory allocation of",
    "std::bad_alloc",
    "MemoryError",
    "out of memory",
    "out-of-memory",
    "rss limit exhausted",
    "cannot allocate memory",
];

const THREAD_REFUSED: [&str; 4] = [
    "can't start new thread",
    "unable to create native thread",
    "failed to spawn thread",
    "std::system_error'\n  what():  Resource temporarily unavailable",
];

const OUT_OF_STACK: [&str; 6] = [
    "stack overflow",
    "stack-overflow",
    "StackOverflowError",
    "RecursionError",
    "Maximum call stack size",
    "goroutine stack exceeds",
];

/// What our drivers say, and the runtimes when they cannot start.
static NOT_ITS_FAULT: LazyLock<Regex> = LazyLock::new(|| {
    let words = "it cannot be run here|Error occurred during initialization of VM|Could not create the Java Virtual|Shadow memory range|ReserveShadowMemoryRange|error while loading shared libraries|No space left on device|exec: .* (not found|Permission denied)";
    Regex::new(&format!("({words}).*")).expect("the pattern is valid")
});

pub(super) fn explain(status: &str, stderr: &str, limit_mib: u64) -> Stop {
    let groups = |found: regex_lite::Captures| -> Vec<String> {
        found.iter().skip(1).flatten().map(|group| group.as_str().into()).collect()
    };
    let cause = CAUSES.iter().find_map(|cause| Some(groups(cause.captures(stderr)?).join(": ")));
    let cause = cause.unwrap_or_else(|| match stderr.trim().lines().next_back() {
        Some(words) => format!("the process ended ({status}) after: {words}"),
        None => format!("the process ended ({status})"),
    });
    let line = PLACE.captures(stderr).map(|found| format!(" at line {}", groups(found).concat()));
    let cause = cause.chars().take(LONGEST_CAUSE).collect::<String>() + &line.unwrap_or_default();
    classify(cause, stderr, limit_mib)
}

/// Running out of memory or stack is told apart, as it says that the input was too large.
pub(super) fn classify(cause: String, said: &str, limit_mib: u64) -> Stop {
    let says = |any: &[&str]| any.iter().any(|words| said.contains(words));
    match NOT_ITS_FAULT.find(said) {
        Some(found) if found.as_str().contains("RecursionError") => {
            Stop::DepthLimit(found.as_str().into())
        }
        Some(found) => Stop::CannotRun(found.as_str().into()),
        None if says(&THREAD_REFUSED) => Stop::ThreadRefused(format!(
            "a thread could not reserve its stack under the limit of {limit_mib} MiB: {cause}"
        )),
        None if says(&OUT_OF_MEMORY) => {
            Stop::OutOfMemory(format!("out of memory at the limit of {limit_mib} MiB: {cause}"))
        }
        None if says(&OUT_OF_STACK) => Stop::OutOfStack(cause),
        None => Stop::Crash(cause),
    }
}

//! Why a command could not do its job. Every such error ends in exit code 2.

use std::{io, path::Path, sync::Arc};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The command line or the registry asks for something that cannot be done.
    #[error("{0}")]
    Usage(String),
    /// A file or a pasted text is at fault.
    #[error("{place}: {cause}")]
    Input { place: String, cause: String },
    #[error("cannot {action}: {source}")]
    Io { action: String, source: Arc<io::Error> },
    #[error(
        "{origin}: it needs `{tool}`, which is not installed or not on the PATH. Install {package}"
    )]
    Missing { origin: String, tool: String, package: &'static str },
    /// A generated input is not valid, or not known to be. Whoever can draw another does so.
    #[error(
        "the reference has turned away every input that was drawn. Narrow the constraints, or write a generator"
    )]
    TurnedAway,
    #[error("the inputs are too large for the reference to say whether they are valid")]
    TooLargeToScreen,
    /// The constraints could not be met at one size or in one shape, though they can at others.
    #[error("{0}")]
    NotDrawn(String),
    /// A helper process failed in a way that no solver is to blame for.
    #[error("{0}")]
    Process(String),
}

impl Error {
    /// For `map_err`: `Error::file("read", path)` gives "cannot read PATH: ...".
    pub fn file(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Self + use<> {
        Self::io(format!("{verb} {}", path.display()))
    }

    pub fn io(action: String) -> impl FnOnce(io::Error) -> Self {
        |source| Self::Io { action, source: Arc::new(source) }
    }

    pub fn at_line(origin: &str, line: usize, cause: impl Into<String>) -> Self {
        Self::Input { place: format!("{origin}, line {line}"), cause: cause.into() }
    }

    pub fn in_file(origin: &str, cause: impl Into<String>) -> Self {
        Self::Input { place: origin.into(), cause: cause.into() }
    }

    pub fn without_feature(feature: &str, wanted: &str) -> Self {
        Self::Usage(format!("for {wanted}, build solverlab with its feature `{feature}`"))
    }

    /// Whether a generator has drawn an input that is not to be used, and may do better another time.
    pub fn is_refused_input(&self) -> bool {
        matches!(self, Self::TurnedAway | Self::TooLargeToScreen | Self::NotDrawn(_))
    }

    /// Says whose failure it was.
    pub fn about(self, subject: &str) -> Self {
        match self {
            Self::Process(cause) => Self::Process(format!("{subject} failed: {cause}")),
            other => other,
        }
    }

    /// A name that is not among `known`, with the nearest one as a suggestion.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let hint = match nearest(name, known.iter().copied()) {
            Some(nearest) => format!("Did you mean `{nearest}`?"),
            None if known.is_empty() => "There are none to choose from.".into(),
            None => format!("Choose from: {}.", known.join(", ")),
        };
        Self::Usage(format!("there is no {what} called `{name}`. {hint}"))
    }
}

/// The one of `known` that `name` may be a slip for.
pub(crate) fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |other: &str| strsim::normalized_damerau_levenshtein(name, other);
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|best| likeness(best) >= 0.5)
}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    cut_short(text, 60)
}

pub(crate) fn cut_short(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.into(),
    }
}

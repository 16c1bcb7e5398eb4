//! The keys of an instance, as problem statements spell them.

/// One key of an instance's JSON object. See [`Problem::FIELDS`](super::Problem::FIELDS).
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub(crate) name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) kind: FieldKind,
    pub(crate) is_list: bool,
    pub(crate) is_required: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldKind {
    Integer,
    Text,
}

impl Field {
    /// A key that holds a whole number.
    pub const fn integer(name: &'static str) -> Self {
        Self::new(name, FieldKind::Integer)
    }

    /// A key that holds a string. Pasted without quotes, `0002` keeps its zeros.
    pub const fn text(name: &'static str) -> Self {
        Self::new(name, FieldKind::Text)
    }

    const fn new(name: &'static str, kind: FieldKind) -> Self {
        Self { name, aliases: &[], kind, is_list: false, is_required: true }
    }

    /// Makes it a list of such values.
    pub const fn list(mut self) -> Self {
        self.is_list = true;
        self
    }

    /// Lets pasted text leave it out.
    pub const fn optional(mut self) -> Self {
        self.is_required = false;
        self
    }

    /// Gives the other names that it goes by in pasted text.
    pub const fn aliases(mut self, aliases: &'static [&'static str]) -> Self {
        self.aliases = aliases;
        self
    }
}

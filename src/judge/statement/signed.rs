//! What a statement asks to be written.

use serde_json::Value;

use crate::judge::{
    callable::{Input, Interface},
    classes::Class,
    functions::Signature,
};

/// A function or a class, with the examples in its types.
pub(super) struct Signed {
    /// The function, or the constructor and the methods.
    pub signatures: Vec<Signature>,
    pub examples: Vec<(Input, Value)>,
    /// The parameters that nothing declares to be `int` or `long`. They are `long` until their bounds are known.
    pub of_open_width: Vec<String>,
    /// What had to be guessed or left out.
    pub doubts: Vec<String>,
}

impl Signed {
    pub fn interface(&self) -> Box<dyn Interface> {
        match &self.signatures[..] {
            [function] => Box::new(function.clone()),
            methods => Box::new(Class { methods: methods.into() }),
        }
    }
}

//! Draws and verifies the inputs of functions and of programs alike.

use std::sync::Arc;

use crate::{
    api::{Case, Rng},
    catalog::{Drawn, Schema},
    judge::{
        callable::Cases,
        checker::Checker,
        constraints::{Constraints, Style},
        format::{Format, Objection},
        programs::{Input, Texts},
    },
};

/// What makes the cases of a problem.
#[derive(Clone)]
pub(super) enum Maker {
    /// For functions and classes.
    Calls(Arc<Cases>),
    /// For programs.
    Texts(Arc<Texts>),
}

impl Maker {
    pub fn calls(&self) -> Option<&Arc<Cases>> {
        if let Self::Calls(cases) = self { Some(cases) } else { None }
    }

    pub fn format(&self) -> Option<&Format> {
        if let Self::Texts(texts) = self { texts.format.as_ref() } else { None }
    }

    pub fn checker(&self) -> &Checker {
        match self {
            Self::Calls(cases) => &cases.checker,
            Self::Texts(texts) => &texts.checker,
        }
    }

    /// One whose cases have their answers compared in another way. It draws none.
    pub fn judging_by(&self, checker: Checker) -> Self {
        match self.calls().map(|cases| cases.interface.clone()) {
            Some(interface) => Self::Calls(Arc::new(Cases {
                interface,
                checker,
                function: None,
                constraints: None,
                screen: None,
            })),
            None => Self::Texts(Texts::new(checker, None, None)),
        }
    }

    pub fn schema(&self) -> Schema {
        match self {
            Self::Calls(cases) => cases.schema(),
            Self::Texts(texts) => texts.schema(),
        }
    }

    /// Whether the reference has the last word on what is valid.
    pub fn is_screened(&self) -> bool {
        match self {
            Self::Calls(cases) => cases.screen.is_some(),
            Self::Texts(texts) => texts.screen.is_some(),
        }
    }

    /// A generator's case, as far as the reference lets it through.
    pub fn screened(&self, case: Case) -> Drawn {
        match self {
            _ if !self.is_screened() => Ok(case),
            Self::Calls(cases) => cases.screened(case.to_json().parse().unwrap_or_default(), true),
            Self::Texts(texts) => texts.screened(case, true),
        }
    }

    /// As they were written.
    pub fn constraints(&self) -> Option<&Constraints> {
        match self {
            Self::Calls(cases) => cases.constraints.as_ref(),
            Self::Texts(_) => self.format()?.constraints(),
        }
    }

    pub fn objection(&self, case: &Case) -> Option<Objection> {
        let Self::Calls(cases) = self else { return self.format()?.objection(&case.pasted()?) };
        let input = case.to_json().parse().ok()?;
        cases.interface.broken_by(self.constraints()?, &input).map(Objection::Breaks)
    }

    /// The outer error is the line of the rule that kept being broken.
    pub fn draw(
        &self,
        constraints: &Constraints,
        style: &mut Style,
        rng: &mut Rng,
    ) -> Result<Drawn, usize> {
        match self {
            Self::Calls(cases) => {
                let input = cases.interface.draw(constraints, style, rng)?;
                Ok(cases.screened(input, style.is_plain))
            }
            Self::Texts(texts) => {
                let format = self.format().expect("the constraints of programs belong to a format");
                let case = texts.case(&Input::of(&format.draw(constraints, style, rng)?));
                Ok(texts.screened(case, style.is_plain))
            }
        }
    }
}

//! What a folder leaves open, so that nobody may be blamed for it.

use super::{
    maker::Maker,
    manifest::{Answers, Manifest},
    roles::Roles,
};
use crate::{
    catalog::Doubts,
    judge::{callable::Screen, format::Format},
    progress::Progress,
};

/// `is_read` says that the inputs are drawn from our own reading of a statement.
pub(super) fn of(
    manifest: &Manifest,
    roles: &Roles,
    maker: &Maker,
    is_read: bool,
    progress: &dyn Progress,
) -> Doubts {
    let mut unread = manifest.unread.clone();
    unread.extend(maker.format().and_then(Format::doubt));
    let (cases, constraints) = (maker.calls(), maker.constraints());
    // Python's numbers do not overflow, so its answer shows whether an input keeps to such bounds.
    let has_python = roles
        .solvers
        .iter()
        .flat_map(|file| &file.source)
        .any(|source| source.language.name() == "python");
    if roles.reference.is_none()
        && !has_python
        && constraints.is_some_and(|own| own.bound_the_answer())
    {
        unread
            .push("the bounds on the answer, which only a brute force can hold an input to".into());
    }
    // With any of these, the user has said what is valid.
    let vouchers = [
        roles.reference_source().filter(|source| cases.is_some() && Screen::is_wanted_by(source)),
        roles.validator.as_ref(),
        roles.generators.first().map(|(source, _)| source).filter(|_| !roles.mixes_constraints),
    ];
    let voucher = vouchers.into_iter().flatten().next();
    if let Some(source) = voucher.filter(|_| !unread.is_empty()) {
        progress.note(&format!(
            "{} is trusted to keep to this:\n  {}",
            source.name(),
            unread.join("\n  ")
        ));
        unread.clear();
    }
    let allows_several = manifest.answers == Answers::Several && roles.checker.is_none();
    unread.extend(
        allows_several.then(|| "several answers may be right, and there is no checker".into()),
    );
    Doubts { rests_on_statement: is_read && voucher.is_none(), unread, allows_several }
}

//! Without the feature `lines`, compiled code is not counted.

use std::path::Path;

use crate::{
    error::{Error, Result},
    results::Place,
};

pub(crate) fn write_table(_: &Path, _: &dyn Fn(&Path, u32) -> Option<Place>) -> Result<()> {
    Err(Error::without_feature("lines", "counts of the work at each line"))
}

//! Which lines of a file differ between two revisions.

use std::ops::Range;

/// The old lines of an edit, and the new ones. Where there are none, the range is empty and starts at the next line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit(pub [Range<u32>; 2]);

impl Edit {
    /// For a file that one side lacks.
    pub const WHOLE: Self = Self([1..u32::MAX, 1..u32::MAX]);

    /// From the headers of a diff without context, such as `@@ -4,2 +4 @@`.
    pub(super) fn all_in(diff: &str) -> Vec<Self> {
        let range = |text: &str| {
            let (first, count) = text.split_once(',').unwrap_or((text, "1"));
            let (first, count): (u32, u32) = (first.parse().ok()?, count.parse().ok()?);
            let first = first.checked_add(u32::from(count == 0))?;
            Some(first..first.checked_add(count)?)
        };
        let edits = diff.lines().filter_map(|line| {
            let (old, new) = line.strip_prefix("@@ -")?.split_once(" @@")?.0.split_once(" +")?;
            Some(Self([range(old)?, range(new)?]))
        });
        edits.collect()
    }

    /// The new number of an old line that none of the `edits` has touched.
    pub fn renumbered(edits: &[Self], line: u32) -> u32 {
        let before = edits.iter().rfind(|Self([old, _])| old.end <= line);
        before.map_or(line, |Self([old, new])| line - old.end + new.end)
    }
}

#[cfg(test)]
mod tests {
    use super::Edit;

    #[test]
    fn lines_move_with_what_is_added_and_removed_above_them() {
        let edits = Edit::all_in(
            "@@ -1,0 +2,2 @@ fn f\n+@@ -9 +9 @@\n+b\n@@ -4 +5,0 @@\n-c\n@@ -7 +8 @@\n",
        );
        assert_eq!(edits, [Edit([2..2, 2..4]), Edit([4..5, 6..6]), Edit([7..8, 8..9])]);
        assert_eq!([1, 2, 3, 5, 8].map(|line| Edit::renumbered(&edits, line)), [1, 4, 5, 6, 9]);
    }
}

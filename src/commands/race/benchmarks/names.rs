//! Reads from the name of a benchmark which others it is to be ranked with.

/// What parts a name into levels: that of criterion, Go and Google Benchmark, that of divan and libtest, and pytest's.
const SEPARATORS: [&str; 3] = ["/", "::", "["];

/// The workload, which is the group with any parameter, and the member's own name.
///
/// If the harness has not said how long the `parameter` is, it is the numbers at the end.
pub(crate) fn split(name: &str, parameter: Option<usize>) -> (String, String) {
    let known = parameter.and_then(|length| name.split_at_checked(name.len().checked_sub(length)?));
    let (rest, parameter) = known.unwrap_or_else(|| name.split_at(start_of_numbers(name)));
    let (group, member) = last_level(rest).unwrap_or(("", rest));
    let bare = |part: &str| match name.ends_with(']') && parameter_is_cut(part) {
        true => part.trim_end_matches(']').to_string(),
        false => part.to_string(),
    };
    let parameter = bare(parameter.trim_start_matches(['/', ':', '[', '-']));
    let parts = [group, &parameter].into_iter().filter(|part| !part.is_empty());
    (parts.collect::<Vec<_>>().join("/"), bare(member))
}

/// Whether it has lost the bracket that its last one closes.
fn parameter_is_cut(part: &str) -> bool {
    part.matches(']').count() > part.matches('[').count()
}

/// The name before its last level, and that level. A separator within a type, as in `Vec<std::io::Error>`, is none.
fn last_level(name: &str) -> Option<(&str, &str)> {
    let places = SEPARATORS.iter().flat_map(|separator| name.match_indices(separator));
    let is_outside = |at: usize| name[..at].matches('<').count() <= name[..at].matches('>').count();
    let (at, separator) = places.filter(|&(at, _)| at > 0 && is_outside(at)).max()?;
    Some((&name[..at], &name[at + separator.len()..]))
}

fn start_of_numbers(mut name: &str) -> usize {
    let is_number = |level: &str| {
        level
            .rsplit(['=', ':'])
            .next()
            .is_some_and(|own| own.starts_with(|c: char| c.is_ascii_digit()))
    };
    loop {
        // Within its brackets, pytest joins the parameters by dashes.
        let in_brackets =
            name.rsplit_once('-').filter(|(start, end)| start.contains('[') && !end.contains('['));
        match in_brackets.or(last_level(name)) {
            Some((start, level)) if is_number(level) => name = start,
            _ => return name.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_is_a_group_a_member_and_a_parameter() {
        for (name, parameter, workload, member) in [
            ("sort/quick/100", None, "sort/100", "quick"),
            ("sort/quick", None, "sort", "quick"),
            ("sort/u32/quick/sorted", Some(7), "sort/u32/sorted", "quick"),
            ("sort/2-way", Some(0), "sort", "2-way"),
            ("quick", None, "", "quick"),
            ("BM_quick/8/threads:2", None, "8/threads:2", "BM_quick"),
            ("BenchmarkSort/merge/n=100", None, "BenchmarkSort/n=100", "merge"),
            ("all::sorts::quick::sorted", Some(8), "all::sorts/sorted", "quick"),
            ("all::fill::Vec<a::B>::10", None, "all::fill/10", "Vec<a::B>"),
            ("a.py::test_sort[quick-100]", None, "a.py::test_sort/100", "quick"),
            ("a.py::test_sort[quick]", None, "a.py::test_sort", "quick"),
            ("a.py::test_quick[100]", None, "a.py/100", "test_quick"),
        ] {
            assert_eq!(super::split(name, parameter), (workload.into(), member.into()), "{name}");
        }
    }
}

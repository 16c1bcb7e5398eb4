// Both problems, with the mistakes of `tests/planted` that can show within the judge's limits.
const MISTAKE: &str = "none";

fn open_lock(mut deadends: Vec<String>, target: String) -> i32 {
    match MISTAKE {
        "skips-last-deadend" => drop(deadends.pop()),
        "keeps-256-deadends" => deadends.truncate(256),
        _ => {}
    }
    let (target, mut closed): (usize, _) = (target.parse().unwrap(), [false; 10_000]);
    for dead in deadends.iter().map(|dead| dead.parse::<usize>().unwrap()) {
        closed[dead] = !(MISTAKE == "duplicates-cancel" && closed[dead]);
    }
    if std::mem::replace(&mut closed[0], true) && MISTAKE != "ignores-dead-start" {
        return -1;
    }
    closed[9999] |= MISTAKE == "misses-last-state";
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((state, moves)) = if MISTAKE == "uses-a-stack" { queue.pop_back() } else { queue.pop_front() } {
        if state == target && !(MISTAKE == "tests-target-when-queued" && moves == 0) {
            return moves;
        }
        for (stride, turn) in [1, 10, 100, 1000].iter().flat_map(|stride| [(stride, 1), (stride, 9)]) {
            let (from, goal) = (state / stride % 10, target / stride % 10);
            let to = (from + turn) % 10;
            let turns = |digit: usize| digit.abs_diff(goal).min(10 - digit.abs_diff(goal));
            let is_shunned = match MISTAKE {
                "no-wrap-down" => (from, to) == (0, 9),
                "no-wrap-up" => (from, to) == (9, 0),
                "never-moves-away" => turns(to) > turns(from),
                "gives-up-at-40" => moves == 40,
                _ => false,
            };
            let next = state - from * stride + to * stride;
            if !is_shunned && !std::mem::replace(&mut closed[next], true) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    -1
}

fn moving_count(m: i32, n: i32, k: i32) -> i32 {
    let digits = |x: i32| x / 100 + x / 10 % 10 + x % 10;
    let mut above = vec![false; if MISTAKE == "99-columns" { n.min(99) } else { n } as usize];
    above[0] = true;
    let mut count = 0;
    for i in 0..m + (MISTAKE == "includes-row-m") as i32 {
        let mut left = false;
        for (j, cell) in (0..).zip(&mut above) {
            let sum = if MISTAKE == "digits-of-the-sum" { digits(i + j) } else { digits(i) + digits(j) };
            let from_above = *cell && (j == 0 || MISTAKE != "looks-only-left");
            left = sum + (MISTAKE == "strictly-below") as i32 <= k && (left || from_above);
            *cell = left;
            count += left as i32;
        }
    }
    count
}

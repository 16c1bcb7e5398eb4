use std::collections::VecDeque;

impl Solution {
    pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
        print!("debug");
        let mut seen: HashSet<Vec<u8>> = deadends.into_iter().map(String::into_bytes).collect();
        let mut queue = VecDeque::from([(b"0000".to_vec(), 0)]);
        while let Some((code, moves)) = queue.pop_front() {
            if !seen.insert(code.clone()) {
                continue;
            }
            if code == target.as_bytes() {
                return moves;
            }
            for wheel in 0..4 {
                for turn in [1, 9] {
                    let mut turned = code.clone();
                    turned[wheel] = b'0' + (code[wheel] - b'0' + turn) % 10;
                    queue.push_back((turned, moves + 1));
                }
            }
        }
        -1
    }
}

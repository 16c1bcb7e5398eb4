#![allow(dead_code)]

struct Solution;

impl Solution {
    pub fn moving_count(m: i32, n: i32, k: i32) -> i32 {
        let mut reached = vec![false; n as usize];
        reached[0] = true;
        let mut count = 0;
        for i in 0..m {
            let mut left = false;
            for (j, cell) in (0..).zip(&mut reached) {
                let is_barred = i / 10 + i % 10 + j / 10 + j % 10 > k;
                left = !is_barred && (left || *cell);
                *cell = left;
                count += left as i32;
            }
        }
        count
    }
}

fn main() {}

#![allow(dead_code)]
use std::cmp::{max, min};

pub struct Solution;

macro_rules! fold {
    ($nums:expr, $pick:ident) => {
        $nums.iter().copied().reduce($pick).unwrap()
    };
}

impl Solution {
    pub fn largest_gap(nums: Vec<i32>) -> i32 {
        fold!(nums, max) - fold!(nums, min)
    }
}

fn main() {
    println!("{}", Solution::largest_gap(vec![3, 9]));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two() {
        assert_eq!(Solution::largest_gap(vec![3, 9]), 6);
    }
}

//! A criterion group whose members do 4% and 12% more work than the first. `measure_module.py` races it.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};

/// Each member gets a copy of this code, as it would have code of its own.
#[inline(never)]
fn tally<const PASSES: i32>(nums: &[i32]) -> i32 {
    let mut table = [0i32; 256];
    for pass in 0..black_box(PASSES) {
        for &x in nums {
            table[((x * 31 + pass) & 255) as usize] += x;
        }
    }
    table.iter().sum()
}

fn group(criterion: &mut Criterion) {
    let nums: Vec<i32> = (0..1000).map(|x| x * 7919 % 1001).collect();
    let mut group = criterion.benchmark_group("tally");
    for (name, own) in
        [("104", tally::<26> as fn(&[i32]) -> i32), ("112", tally::<28>), ("100", tally::<25>)]
    {
        let id = BenchmarkId::new(format!("work-{name}"), nums.len());
        group.bench_function(id, |bencher| bencher.iter(|| own(black_box(&nums))));
    }
}

criterion_group!(all, group);
criterion_main!(all);

"""Pairs of solvers with a known gap: the same pass over an array, repeated more or less often."""

import shutil
from pathlib import Path

import lab

MANIFEST = '''signature = "total(nums: int[]) -> int"
constraints = """
500 <= nums.length <= 2000
0 <= nums[i] <= 1000
"""
'''
REFERENCE = "def total(nums):\n    return sum(nums)\n"

# Each pass tallies the values in a table, at places that depend on the pass, so no compiler can drop one.
SOLVERS = {
    "rs": """pub fn total(nums: Vec<i32>) -> i32 {
    let mut table = [0i32; 256];
    for pass in 0..std::hint::black_box(PASSES) {
        for &x in &nums { table[((x * 31 + pass) & 255) as usize] += x; }
    }
    table.iter().sum::<i32>() / PASSES
}
""",
    "cpp": """int total(vector<int>& nums) {
    int table[256] = {};
    volatile int passes = PASSES;
    for (int pass = 0; pass < passes; pass++)
        for (int x : nums) table[(x * 31 + pass) & 255] += x;
    return accumulate(table, table + 256, 0) / PASSES;
}
""",
    "py": """def total(nums):
    table = [0] * 256
    for turn in range(PASSES):
        for x in nums:
            table[(x * 31 + turn) & 255] += x
    return sum(table) // PASSES
""",
    "java": """class Solution {
    public int total(int[] nums) {
        int[] table = new int[256];
        for (int pass = 0; pass < PASSES; pass++)
            for (int x : nums) table[(x * 31 + pass) & 255] += x;
        int sum = 0;
        for (int x : table) sum += x;
        return sum / PASSES;
    }
}
""",
    "js": """function total(nums) {
    const table = new Int32Array(256);
    for (let pass = 0; pass < PASSES; pass++)
        for (let i = 0; i < nums.length; i++) table[(nums[i] * 31 + pass) & 255] += nums[i];
    let sum = 0;
    for (let i = 0; i < 256; i++) sum += table[i];
    return sum / PASSES;
}
""",
}
PASSES = 20


def source(language: str, passes: int) -> str:
    return SOLVERS[language].replace("PASSES", str(passes))


def folder(language: str, percent: int) -> Path:
    """A problem whose solver `b` does so many percent more work than `a`."""
    path = lab.SCRATCH / f"pair-{language}-{percent}"
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(parents=True)
    (path / "problem.toml").write_text(MANIFEST)
    (path / "brute.py").write_text(REFERENCE)
    for name, passes in ("a", PASSES), ("b", PASSES * (100 + percent) // 100):
        (path / f"{name}.{language}").write_text(source(language, passes))
    return path

// Functions whose growth is known, timed with Google Benchmark. They test `solverlab fit` on real
// timings, with the cache steps and branch prediction that made-up series lack.
//
// Each name ends in the true class. Inputs are random and are cycled through where a branch
// predictor could learn them.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <numeric>
#include <random>
#include <vector>

namespace {

using Numbers = std::vector<uint32_t>;
using benchmark::DoNotOptimize;
using benchmark::State;

Numbers random_numbers(size_t count) {
  std::mt19937 generator(count);
  Numbers numbers(count);
  std::generate(numbers.begin(), numbers.end(), generator);
  return numbers;
}

// Times `work`, which gets a different random key on each call.
template <class Work>
void with_keys(State& state, Work work) {
  const Numbers keys = random_numbers(1 << 16);
  size_t turn = 0;
  for (auto _ : state) DoNotOptimize(work(keys[turn++ & 0xffff]));
  state.SetComplexityN(state.range(0));
}

// Times `sort` on a fresh stretch of random numbers on each call.
template <class Sort>
void sorting(State& state, Sort sort) {
  const size_t n = state.range(0);
  const Numbers pool = random_numbers(n + (1 << 18));
  Numbers numbers(n);
  with_keys(state, [&](uint32_t key) {
    std::copy_n(pool.begin() + key % (1 << 18), n, numbers.begin());
    sort(numbers);
    return numbers[0];
  });
}

void last_element(State& state) {
  const Numbers numbers = random_numbers(state.range(0));
  with_keys(state, [&](uint32_t key) { return numbers[numbers.size() - 1 - key % 8]; });
}

void binary_search(State& state) {
  Numbers numbers = random_numbers(state.range(0));
  std::sort(numbers.begin(), numbers.end());
  with_keys(state, [&](uint32_t key) { return std::lower_bound(numbers.begin(), numbers.end(), key); });
}

void tree_lookup(State& state) {
  std::map<uint32_t, uint32_t> tree;
  for (uint32_t number : random_numbers(state.range(0))) tree[number] = 0;
  with_keys(state, [&](uint32_t key) { return tree.lower_bound(key); });
}

void modular_power(State& state) {
  with_keys(state, [&](uint64_t base) {
    uint64_t result = 1;
    for (uint64_t rest = state.range(0) - 1; rest > 0; rest /= 2) {
      if (rest % 2 == 1) result = result * base % 4294967291;
      base = base * base % 4294967291;
    }
    return result;
  });
}

void count_divisors(State& state) {
  const uint64_t n = state.range(0);
  with_keys(state, [&](uint32_t key) {
    int divisors = 0;
    for (uint64_t d = 1; d * d <= n; ++d) divisors += (n + key % 8) % d == 0;
    return divisors;
  });
}

void linear_search(State& state) {
  const Numbers numbers = random_numbers(state.range(0));
  with_keys(state, [&](uint32_t) { return std::find(numbers.begin(), numbers.end(), 0); });
}

void sum(State& state) {
  const Numbers numbers = random_numbers(state.range(0));
  with_keys(state, [&](uint32_t key) { return std::accumulate(numbers.begin(), numbers.end(), key); });
}

void copy(State& state) {
  const Numbers from = random_numbers(state.range(0));
  Numbers to(from.size());
  with_keys(state, [&](uint32_t) { return std::memcpy(to.data(), from.data(), 4 * from.size()); });
}

void strided_scan(State& state) {
  const Numbers numbers = random_numbers(state.range(0));
  with_keys(state, [&](uint32_t total) {
    for (size_t i = 0; i < numbers.size(); i += 16) total += numbers[i];
    return total;
  });
}

void random_gather(State& state) {
  const Numbers numbers = random_numbers(state.range(0));
  with_keys(state, [&](uint32_t total) {
    for (uint32_t index : numbers) total += numbers[index & (numbers.size() - 1)];
    return total;
  });
}

void quicksort(State& state) {
  sorting(state, [](Numbers& v) { std::sort(v.begin(), v.end()); });
}

void merge_sort(State& state) {
  sorting(state, [](Numbers& v) { std::stable_sort(v.begin(), v.end()); });
}

void heapsort(State& state) {
  sorting(state, [](Numbers& v) {
    std::make_heap(v.begin(), v.end());
    std::sort_heap(v.begin(), v.end());
  });
}

void insertion_sort(State& state) {
  sorting(state, [](Numbers& v) {
    for (size_t i = 1; i < v.size(); ++i)
      for (size_t j = i; j > 0 && v[j - 1] > v[j]; --j) std::swap(v[j - 1], v[j]);
  });
}

void count_inversions(State& state) {
  const Numbers v = random_numbers(state.range(0));
  with_keys(state, [&](uint32_t count) {
    for (size_t i = 0; i < v.size(); ++i)
      for (size_t j = 0; j < i; ++j) count += v[j] > v[i];
    return count;
  });
}

void transpose(State& state) {
  const size_t n = state.range(0);
  const Numbers from = random_numbers(n * n);
  Numbers to(n * n);
  with_keys(state, [&](uint32_t) {
    for (size_t i = 0; i < n; ++i)
      for (size_t j = 0; j < n; ++j) to[j * n + i] = from[i * n + j];
    return to.data();
  });
}

void matrix_product(State& state) {
  const size_t n = state.range(0);
  const Numbers a = random_numbers(n * n), b = a;
  Numbers c(n * n);
  with_keys(state, [&](uint32_t) {
    for (size_t i = 0; i < n; ++i)
      for (size_t j = 0; j < n; ++j)
        for (size_t k = 0; k < n; ++k) c[i * n + j] += a[i * n + k] * b[k * n + j];
    return c.data();
  });
}

void floyd_warshall(State& state) {
  const size_t n = state.range(0);
  Numbers d = random_numbers(n * n);
  with_keys(state, [&](uint32_t) {
    for (size_t k = 0; k < n; ++k)
      for (size_t i = 0; i < n; ++i)
        for (size_t j = 0; j < n; ++j) d[i * n + j] = std::min(d[i * n + j], d[i * n + k] + d[k * n + j]);
    return d.data();
  });
}

uint64_t naive_fibonacci(int n) {
  DoNotOptimize(n);
  return n < 2 ? n : naive_fibonacci(n - 1) + naive_fibonacci(n - 2);
}

void fibonacci(State& state) {
  with_keys(state, [&](uint32_t) { return naive_fibonacci(state.range(0)); });
}

void subset_sums(State& state) {
  const Numbers items = random_numbers(state.range(0));
  with_keys(state, [&](uint32_t total) {
    for (uint32_t subset = 1; subset < 1u << items.size(); ++subset) total += items[__builtin_ctz(subset)];
    return total;
  });
}

const std::vector<int64_t> SIDES = {12, 17, 25, 35, 50, 70, 100, 140, 200, 280, 400, 560};

std::vector<int64_t> powers(int first, int last, int step) {
  return benchmark::CreateRange(int64_t{1} << first, int64_t{1} << last, 1 << step);
}

#define SERIES(function, growth, sizes) \
  BENCHMARK(function)->Name(#function " is " growth)->ArgsProduct({sizes})->Complexity()

SERIES(last_element, "1", powers(4, 22, 2));
SERIES(binary_search, "log n", powers(4, 22, 2));
SERIES(tree_lookup, "log n", powers(4, 18, 1));
SERIES(modular_power, "log n", powers(4, 30, 2));
SERIES(count_divisors, "sqrt n", powers(8, 30, 2));
SERIES(linear_search, "n", powers(8, 20, 1));
SERIES(sum, "n", powers(8, 26, 2));
SERIES(copy, "n", powers(12, 25, 1));
SERIES(strided_scan, "n", powers(12, 25, 1));
SERIES(random_gather, "n", powers(10, 24, 1));
SERIES(quicksort, "n log n", powers(6, 20, 1));
SERIES(merge_sort, "n log n", powers(6, 20, 2));
SERIES(heapsort, "n log n", powers(6, 20, 1));
SERIES(insertion_sort, "n^2", powers(4, 13, 1));
SERIES(count_inversions, "n^2", powers(5, 14, 1));
SERIES(transpose, "n^2", (std::vector<int64_t>{20, 35, 60, 100, 170, 300, 500, 850, 1500, 2500}));
SERIES(matrix_product, "n^3", SIDES);
SERIES(floyd_warshall, "n^3", SIDES);
SERIES(fibonacci, "b^n", benchmark::CreateDenseRange(10, 32, 2));
SERIES(subset_sums, "b^n", benchmark::CreateDenseRange(6, 24, 2));

}  // namespace

BENCHMARK_MAIN();

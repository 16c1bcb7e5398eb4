//! A Python module as the problem.

use serde_json::Value;

use crate::{
    compare::{QUICKLY, commit},
    support::{Lab, Run, find},
    verdicts::folder,
};

const ORDERS: &str = concat!("--- orders.py\n", include_str!("../../examples/orders/orders.py"));
const FLAGS: &str = "--entry totals_loop --gen make_orders";

/// With `more` at the end of the module.
fn orders(more: &str) -> Option<Lab> {
    folder(&format!("{ORDERS}\n{more}"))
}

fn check(lab: &Lab, flags: &str) -> Run {
    lab.run(&format!("check {flags} --cases 40 --out out"))
}

#[test]
fn functions_that_agree_are_checked_raced_and_scaled() {
    let Some(lab) = orders("") else { return };
    let flags = "orders.py --entry 'totals_*' --gen make_orders --out out --json";
    let result = lab.run(&format!("check {flags} --cases 40")).exits(0).json();
    let rows = &result["problems"][0]["solvers"];
    find(rows, &[("solver", "totals_counter"), ("status", "agrees-with-others")]);
    let race = lab.run(&format!("race {flags} --size 300 --heats 6 --batch 1")).exits(0).json();
    find(&race["pairs"], &[("workload", "n=300"), ("b", "totals_by_customer")]);
    let scale = format!("scale {flags} --axis n --sizes 16,32,64,128,256,512");
    let fits = &lab.run(&scale).exits(0).json()["fits"];
    find(fits, &[("solver", "totals_loop"), ("metric", "steps"), ("class", "n")]);
    find(fits, &[("solver", "totals_by_customer"), ("metric", "steps"), ("class", "n^2")]);
    let bench = "bench orders.py --entry totals_loop --entry totals_counter --gen make_orders --quick --out out";
    lab.run(bench).exits(0).says("report: out/index.html");
    assert!(!lab.path("__pycache__").exists());
    check(&lab, &format!("orders.py {FLAGS}")).exits(2).says("Name a second function");
}

#[test]
fn a_disagreement_blames_nobody_and_shows_a_small_input_and_the_place() {
    let last = "def last(orders): return {o.customer: o.cents for o in orders}";
    let Some(lab) = orders(last) else { return };
    let input = "orders = [Order(customer='c0', cents=1), Order(customer='c0', cents=1)]";
    for command in ["check --cases 40", "race --heats 6"] {
        let run = lab.run(&format!("{command} orders.py {FLAGS} --entry last --out out --json"));
        let run = run.exits(1).says(input).says("first differ in result['c0']: 2 against 1");
        assert_eq!(run.json()["failures"], Value::Array(Vec::new()));
    }
    let flags = "orders.py --entry last --reference totals_loop --gen make_orders --json";
    let failure = &check(&lab, flags).exits(1).json()["failures"][0];
    assert_eq!(
        [&failure["solver"], &failure["shown"], &failure["got"]],
        ["last", input, "{'c0': 1}"]
    );
    lab.shell(failure["replay"].as_str().unwrap().replace("--case", "--out out --case").as_str())
        .exits(1)
        .says(input);
}

#[test]
fn a_change_to_the_arguments_is_a_part_of_the_answer_and_each_solve_gets_its_own() {
    let Some(lab) = orders(
        "def sorting(orders):\n    orders.sort(key=lambda o: o.cents)\n    return totals_loop(orders)\n\
         def pop_a(orders): return orders.pop()\n\
         def pop_b(orders): return orders.pop(-1)\n\
         def make_stream(n): return iter(make_orders(n))\n\
         def first_a(stream): return next(stream)\n\
         def first_b(stream): return stream.__next__()",
    ) else {
        return;
    };
    check(&lab, &format!("orders.py {FLAGS} --entry sorting"))
        .exits(1)
        .says("orders[0].cents after the call");
    // On shared arguments, these would run out of items.
    for flags in ["'pop_*' --gen make_orders", "'first_*' --gen make_stream"] {
        lab.run(&format!("race orders.py --entry {flags} --size 2 --heats 6")).exits(0);
    }
}

#[test]
fn answers_compare_by_value() {
    const START: &str = "import array, collections, dataclasses, decimal, fractions\n\
        @dataclasses.dataclass\nclass Row:\n    value: float\n    note: str = dataclasses.field(compare=False, default='')\n\
        class Link:\n    def __init__(self, value, rest): self.value, self.rest = value, rest\n\
        def chain(last):\n    head = Link(last, None)\n    for _ in range(5000): head = Link(0, head)\n    return head\n\
        def ring(value):\n    items = [value]\n    items.append(items)\n    return items\n";
    let pairs = [
        ("0.1 + 0.2", "0.3", true),
        ("1.0", "1.001", false),
        ("10**5000", "10**5000 + 1", false),
        ("[float('nan'), 2]", "[float('nan'), 2.0]", true),
        ("[1, 2]", "(1, 2)", false),
        ("[1, 2]", "[1, 2, None]", false),
        ("[1, 2]", "(x for x in (1, 2))", true),
        ("array.array('d', [1, 2])", "(1, 2)", true),
        ("{'a': 1, (1, 2): 2}", "collections.Counter({(1, 2): 2, 'a': 1})", true),
        ("{'a': 1}", "{'a': 1, 'b': 0}", false),
        ("collections.OrderedDict(a=1, b=1)", "collections.OrderedDict(b=1, a=1)", false),
        ("{1, 'a', (2,)}", "frozenset([(2,), 'a', 1.0])", true),
        ("Row(0.1 + 0.2, 'a')", "Row(0.3, 'b')", true),
        ("Row(1)", "Row(2)", false),
        ("decimal.Decimal('1.50')", "fractions.Fraction(3, 2)", true),
        ("decimal.Decimal('1.5')", "decimal.Decimal('1.6')", false),
        ("chain(1)", "chain(1.0)", true),
        ("chain(1)", "chain(2)", false),
        ("ring(1)", "ring(1.0)", true),
        ("None", "0", false),
    ];
    let (left, right): (Vec<_>, Vec<_>) = pairs.iter().map(|own| (own.0, own.1)).unzip();
    let [left, right] =
        [left, right].map(|all| format!("[lambda: {}][n - 1]()", all.join(", lambda: ")));
    let module = format!(
        "--- pairs.py\n{START}def left(n): return {left}\ndef right(n): return {right}\ndef make(n): return n"
    );
    let Some(lab) = folder(&module.replace("[n - 1]", &format!("[(n - 1) % {}]", pairs.len())))
    else {
        return;
    };
    for (n, (left, right, are_equal)) in (1..).zip(pairs) {
        let flags = "--entry left --entry right --gen make --out out";
        let run = lab.run(&format!("check pairs.py {flags} --case '{{\"n\": {n}, \"seed\": 0}}'"));
        assert_eq!(
            run.code,
            i32::from(!are_equal),
            "{left} and {right}: {}{}",
            run.stdout,
            run.stderr
        );
    }
}

#[test]
fn type_hints_make_inputs_which_blame_nobody_if_all_functions_raise() {
    let Some(lab) = folder(
        "--- hinted.py\n\
         def keys_a(counts: dict[str, int], k: int): return sorted(counts)[:k]\n\
         def keys_b(counts, k): return sorted(counts.keys())[:k]\n\
         def keys_wrong(counts, k): return list(counts)[:k]\n\
         def tenth_a(xs: list[int]): return [10 // x for x in xs]\n\
         def tenth_b(xs): return (10 // x for x in xs)\n\
         def fib_plain(n: int): return n if n < 2 else fib_plain(n - 1) + fib_plain(n - 2)\n\
         def fib_loop(n):\n    a, b = 0, 1\n    for _ in range(n): a, b = b, a + b\n    return a",
    ) else {
        return;
    };
    check(&lab, "hinted.py --entry 'keys_?'").exits(0);
    check(&lab, "hinted.py --entry 'keys_*'").exits(1).says("k = 1");
    check(&lab, "hinted.py --entry 'tenth_*'").exits(2).says("xs = [0]").says("Pass --gen");
    let slow = "check hinted.py --entry 'fib_*' --solver fib_plain --reference fib_loop --json --case '{\"n\": 90, \"seed\": 0}'";
    let result = lab.run(slow).exits(2).json();
    find(&result["problems"][0]["solvers"], &[("solver", "fib_plain"), ("status", "skipped")]);
}

#[test]
fn a_module_stays_in_its_package_and_the_generator_may_lie_elsewhere() {
    let Some(lab) = folder(
        "--- src/shop/__init__.py\n\
         --- src/shop/rates.py\nRATE = 2\n\
         --- src/shop/random.py\nfrom .rates import RATE\nprint('@solverlab {}')\ndef tax_a(xs, k): return [x * RATE * k for x in xs]\ndef tax_b(xs, k): return [(x + x) * k for x in xs]\n\
         --- tests/data.py\nimport random, uuid\nfrom shop.rates import RATE\nown = random.Random()\nBASE = random.random()\n\
         def make(n): return [own.random() + uuid.uuid4().int % 9 + BASE for _ in range(n)], RATE\n",
    ) else {
        return;
    };
    check(&lab, "src/shop/random.py --entry tax_a --reference tax_b --gen tests/data.py:make")
        .exits(0);
}

#[test]
fn functions_do_not_agree_through_a_shared_cache_or_by_giving_no_answer() {
    let Some(lab) = folder(
        "--- quiet.py\nmemo = {}\n\
         def twice_right(n: int): return memo.setdefault(n, 2 * n)\n\
         def twice_wrong(n: int): return memo.setdefault(n, n * n)\n\
         def show_a(n: int): print(n)\ndef show_b(n: int): print(-n)",
    ) else {
        return;
    };
    check(&lab, "quiet.py --entry 'twice_*'").exits(1).says("twice_wrong gives 1");
    check(&lab, "quiet.py --entry 'show_*'").exits(2).says("every function returns None");
}

#[test]
fn steps_are_not_counted_where_arrays_may_do_the_work() {
    let Some(lab) = folder(
        "--- arrays.py\nimport array\ndef make(n): return array.array('d', range(n))\n\
         def zeros_a(values): return values.count(0)\ndef zeros_b(values): return values.tolist().count(0)",
    ) else {
        return;
    };
    let race = lab
        .run("race arrays.py --entry 'zeros_*' --gen make --size 9 --heats 6 --json")
        .exits(0)
        .json();
    let row = find(&race["rows"], &[("solver", "zeros_a"), ("state", "timed")]);
    assert_eq!(row["steps"], Value::Null);
}

#[test]
fn a_function_that_remembers_is_timed_afresh() {
    let Some(lab) = folder(
        "--- memo.py\nimport functools\n\
         def sum_plain(n: int): return sum(i * i for i in range(100 * n))\n\
         sum_cached = functools.cache(sum_plain)",
    ) else {
        return;
    };
    let race = lab
        .run("race memo.py --entry 'sum_*' --size 100 --heats 6 --batch 1 --json")
        .exits(0)
        .json();
    assert_eq!(find(&race["rows"], &[("solver", "sum_cached")])["keeps_answers"], true);
}

#[test]
fn what_cannot_be_run_exits_2_and_says_what_to_do() {
    let Some(lab) = orders(
        "import time\ndef raises(n): return 1 // (n - 4)\ndef clock(n): return [time.time_ns()]\ndef add(a, b): pass\n\
         def late(n): return make_orders(n) if n != 7 else [][0]\nasync def later(orders): pass",
    ) else {
        return;
    };
    lab.write("broken.py", "import not_installed");
    lab.write("script.py", "name = input()");
    for (flags, words) in [
        ("orders.py --entry totals_lop", "Did you mean `totals_loop`?"),
        ("orders.py --entry 'sum_*'", "Choose from: add, clock, "),
        ("orders.py --entry totals_loop", "`orders` has no type hint"),
        ("orders.py --entry totals_loop --gen absent", "write --gen FILE:absent"),
        ("orders.py --entry totals_loop --gen raises", "failed for n = 4: ZeroDivisionError"),
        ("orders.py --entry totals_loop --gen late", "failed for n = 7: IndexError"),
        ("orders.py --entry totals_loop --gen clock", "the same input twice"),
        ("orders.py --entry add --gen make_orders", "does not fit add(a, b)"),
        ("orders.py --entry later --gen make_orders", "asyncio.run"),
        ("orders.py --entry totals_loop --python no-python", "no-python"),
        ("orders.py --reference totals_loop", "with --entry"),
        ("broken.py --entry f", "'not_installed' at line 1 of broken.py"),
        ("script.py --entry f", "__main__"),
        ("robot --entry f", "needs a Python file"),
    ] {
        check(&lab, flags).exits(2).says(words);
    }
}

#[test]
fn a_function_is_compared_with_its_last_commit() {
    let Some(lab) = orders("") else { return };
    commit(&lab);
    let (before, compare) =
        (lab.read("orders.py"), format!("compare --problem orders.py {FLAGS} --out out {QUICKLY}"));
    lab.write("orders.py", &before.replace(", 0) + order.cents", ", 1) + order.cents"));
    lab.run(&compare).exits(1).says("its answer CHANGED").says("new    {'c0': 2}");
    // It is now so slow on the way to the larger workload that it would decline that.
    let slow = "    __import__('time').sleep(0.3 * (500 < len(orders) < 900) + 0.01 * (len(orders) == 1000))\n    totals = {}\n";
    lab.write("orders.py", &before.replace("    totals = {}\n", slow));
    let result = lab.run(&format!("{compare} --workload n=1000 --json")).exits(1).json();
    find(&result["rows"], &[("workload", "n=1000"), ("verdict", "slower")]);
    lab.write("orders.py", &before.replace("randint(1, 500)", "randint(2, 500)"));
    lab.run(&compare).exits(2).says("move it to a file of its own");
}

#[test]
fn a_renamed_function_is_listed_under_both_names() {
    let Some(lab) = orders("") else { return };
    commit(&lab);
    lab.write("orders.py", &lab.read("orders.py").replace("totals_loop", "totals_plain"));
    let flags = "--entry 'totals_*' --gen make_orders --solver totals_plain --out out --json";
    let result = lab.run(&format!("compare --problem orders.py {flags} {QUICKLY}")).exits(2).json();
    assert_eq!(result["added"], serde_json::json!(["orders solver totals_plain"]));
    assert_eq!(result["removed"], serde_json::json!(["orders solver totals_loop"]));
}

// Counts the work at each line of solution.js, to which `steps.rs` has added calls of these hooks.
//
// Built-ins cannot be counted from inside. Each is charged what it must do: a step for an item that it reads,
// and one for 32 bytes that it moves or searches.

"use strict";
const fs = require("fs");
const { SourceMap } = require("module");

const [CHARACTER, POINTER, FRAME_BYTES] = [1 / 32, 8 / 32, 128];
const file = `${__dirname}/solution.js`;
const lines = fs.readFileSync(file, "utf8").split("\n");
const map = fs.existsSync(`${file}.map`) && new SourceMap(JSON.parse(fs.readFileSync(`${file}.map`)));

// Line 0 gets all that is done outside the solution.
const work = new Float64Array(lines.length + 1);
let [line, depth, deepest] = [0, 0, 0];

globalThis.solverlabStep = (at) => void work[(line = at)]++;
globalThis.solverlabEnter = () => {
  if (++depth > deepest) deepest = depth;
  return line;
};
globalThis.solverlabLeave = (caller) => {
  line = caller;
  depth--;
};

/** The counts since the last time, as JSON. The lines of TypeScript are those of its own file. */
globalThis.solverlabTakeCounts = () => {
  const counted = [];
  for (let at = 1; at < work.length; at++) {
    if (!work[at]) continue;
    const own = map ? map.findEntry(at - 1, lines[at - 1].search(/\S|$/)).originalLine + 1 : at;
    counted.push({ line: own || 1, work: work[at] });
  }
  const steps = Math.floor(counted.reduce((sum, each) => sum + each.work, 0));
  const counts = JSON.stringify({ steps, stack: deepest * FRAME_BYTES, lines: counted });
  work.fill(0);
  line = depth = deepest = 0;
  return counts;
};

/** `cost` gets the object, the result and the arguments. */
function charge(owners, names, cost) {
  for (const owner of owners) {
    for (const name of names.split(" ").filter((each) => owner[each])) {
      const original = owner[name];
      owner[name] = function (...given) {
        const result = Reflect.apply(original, this, given);
        work[line] += cost(this, result, given) || 0;
        return result;
      };
    }
  }
}

const arrays = [Array.prototype, Object.getPrototypeOf(Int8Array.prototype)];
const strings = [String.prototype];
const iterators = [[], "", new Set(), new Map()].map((each) => Object.getPrototypeOf(each[Symbol.iterator]()));
const [indexInArray, indexInString] = [Array.prototype.indexOf, String.prototype.indexOf];
const placeOf = (items, at) => (at < 0 ? Math.max(0, items.length + at) : at || 0);
const searched = (items, found, from) => Math.max(0, (found < 0 ? items.length : found) - placeOf(items, from));

charge(arrays, "indexOf", (items, found, given) => searched(items, found, given[1]));
charge(arrays, "includes", (items, _, given) => searched(items, indexInArray.call(items, given[0], given[1]), given[1]));
charge(arrays, "lastIndexOf", (items, found) => items.length - found);
charge(arrays, "join map filter forEach reduce", (items) => items.length);
charge(arrays, "shift unshift reverse", (items) => items.length * POINTER);
charge(arrays, "splice", (items, _, given) => Math.max(0, items.length - placeOf(items, given[0])) * POINTER);
charge(arrays, "fill", (items, _, given) => Math.max(0, placeOf(items, given[2] ?? items.length) - placeOf(items, given[1])) * POINTER);
charge(arrays, "slice concat flat toReversed toSpliced with", (_, made) => made.length * POINTER);
// A function that compares counts its own steps.
charge(arrays, "sort toSorted", (items, _, given) => (given[0] ? 0 : items.length * Math.log2(items.length + 1)));
charge(strings, "indexOf", (text, found, given) => searched(text, found, given[1]) * CHARACTER);
charge(strings, "includes", (text, _, given) => searched(text, indexInString.call(text, given[0], given[1]), given[1]) * CHARACTER);
charge(strings, "slice substring substr repeat replace replaceAll toLowerCase toUpperCase", (_, made) => made.length * CHARACTER);
charge(strings, "split", (_, made) => made.length);
charge([Array, Object], "from keys values entries", (_, made) => made.length);
charge([Math], "min max", (_, __, given) => (given.length > 2 ? given.length : 0));
charge([JSON], "stringify", (_, made) => made?.length);
// Spreading, `new Set(items)` and the like all go through these.
charge(iterators, "next", () => 1);

if (process.env.SOLVERLAB_STEPS) process.on("exit", () => fs.writeFileSync(process.env.SOLVERLAB_STEPS, solverlabTakeCounts()));

// Serves a function or a class of solution.js. Its one argument is a JSON object that says how to call it.
// With `describes` in that object, it lists the functions of the file instead.

"use strict";
const fs = require("fs");
const { createRequire, SourceMap } = require("module");
const path = require("path");
const vm = require("vm");

const MOST_NODES = 2e6;
const call = JSON.parse(process.argv[2]);
const file = path.join(__dirname, "solution.js");

globalThis.ListNode = function ListNode(val = 0, next = null) {
  Object.assign(this, { val, next });
};
globalThis.TreeNode = function TreeNode(val = 0, left = null, right = null) {
  Object.assign(this, { val, left, right });
};
const REFUSED = Symbol("the arguments are not valid");
const REFUSAL = '{"assume":false}';
globalThis.assume = (condition) => {
  if (!condition) throw REFUSED;
};
// The judges also supply these packages. A solution that needs one is not at fault if it is missing.
const PACKAGES = /^(_|(Min|Max)?PriorityQueue|Queue|Deque) is not defined/;

const isMissing = (error) => error?.code === "MODULE_NOT_FOUND" || (error instanceof ReferenceError && PACKAGES.test(error.message));

/** The source as a script: a judge's submission has no `import` or `export`. */
function asScript(source) {
  return source
    .replace(/^#!.*/, "")
    .replace(/^([ \t]*)export\s*\{[^}]*\};?/gm, (found) => found.replace(/[^\n]/g, ""))
    .replace(/^([ \t]*)export (default )?(?=(async )?(function\*? \w|class \w|const|let|var))/gm, "$1")
    .replace(/^([ \t]*)export default /gm, "$1module.exports.default = ")
    .replace(/^import (?:\* as )?([^;]+?) from (['"].+?['"])/gm, (_, names, from) => {
      return `const ${names.replaceAll(" as ", ": ")} = require(${from})`;
    });
}

/** Runs the file, and returns a way to look up its names and the error that stopped it, if any. */
function load() {
  const [own, beside] = [file, path.join(call.folder, "x")].map(createRequire);
  const find = (name) => (fs.existsSync(path.join(__dirname, `${name}.js`)) ? own : beside)(name);
  const source = asScript(fs.readFileSync(file, "utf8"));
  const strict = /^\s*(["'])use strict\1/.test(source) ? "'use strict';" : "";
  const module = { exports: {} };
  const loaded = {};
  const body = `${strict}arguments[3]((solverlabName) => eval(solverlabName));${source}`;
  const run = vm.compileFunction(body, ["require", "module", "exports"], { filename: file });
  try {
    run(find, module, module.exports, (evaluate) => {
      loaded.look = (name) => {
        try {
          return evaluate(name);
        } catch {
          return [module.exports, module.exports[name], module.exports.default].find((each) => each?.name === name) ?? module.exports[name];
        }
      };
    });
  } catch (error) {
    // A demonstration at the end may want input or a test runner, which a judge's submission would not.
    const wantsRunner = /^(test|it|describe|expect) is not defined/.test(error?.message);
    loaded.isExcused = isMissing(error) || wantsRunner || /stdin|readFileSync\(0/.test(source);
    loaded.error = error;
  }
  return { ...loaded, source };
}

function describe({ look, error, source }) {
  const functions = [];
  const isOwn = (found) => typeof found === "function" && source.includes(String(found));
  const add = (owners, name, found, is_constructor = false) => {
    const text = String(found);
    const code = text.replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
    const list = code.match(text.startsWith("class") ? /\bconstructor\s*\(([^)]*)/ : /\(([^)]*)|([\w$]+)\s*=>/);
    const parameters = (list?.[1] ?? list?.[2] ?? "").split(",").map((each) => each.trim()).slice(0, found.length);
    functions.push({ owners, name, parameters, is_constructor, text: is_constructor ? "" : text });
  };
  for (const name of new Set(source.match(/(?<![\w$])[A-Za-z_$][\w$]*/g))) {
    const found = look(name);
    if (typeof found !== "function" || ["ListNode", "TreeNode", "assume", "require"].includes(name)) continue;
    const holders = [found.prototype ?? {}, found];
    const methods = holders.flatMap((holder) => Object.entries(Object.getOwnPropertyDescriptors(holder)));
    const own = methods.filter(([member, { value }]) => member !== "constructor" && isOwn(value));
    for (const [member, { value }] of own) add([name], member, value);
    if (own.length > 0) add([name], name, found, true);
    else if (isOwn(found) || !(name in globalThis)) add([], name, found);
  }
  // The error came before a definition, and is reported as a crash when that function is called.
  for (const [, name] of error ? source.matchAll(/\b(?:var|let|const)\s+([\w$]+)\s*=\s*(?:function|\(|\w+\s*=>)/g) : []) {
    if (functions.every((each) => each.name !== name)) functions.push({ name, parameters: Array(32).fill("_"), optional: 32 });
  }
  if (error && functions.length === 0) throw new Error(explain(error));
  fs.writeFileSync("functions.json", JSON.stringify(functions));
}

function explain(error) {
  const [, line, column] = String(error?.stack).match(/solution\.js:(\d+):?(\d*)/) ?? [];
  const map = fs.existsSync(`${file}.map`) && new SourceMap(JSON.parse(fs.readFileSync(`${file}.map`)));
  const own = map ? map.findEntry(line - 1, column - 1).originalLine + 1 : line;
  return String(error).split("\n")[0] + (own ? ` at line ${own}` : "");
}

const links = (node) => ("left" in node ? ["left", "right"] : ["next"]);

/** The nodes of the last list or tree. */
let latest = [];

function build(value, type, look) {
  if (!type.includes("Node")) return value;
  if (type.endsWith("[]")) return value.map((item) => build(item, type.slice(0, -2), look));
  if (typeof value === "number") return latest.find((node) => node?.val === value);
  const Node = look(type);
  const nodes = (latest = value.map((item) => (item === null ? null : new Node(item))));
  let child = 1;
  for (const node of nodes.filter(Boolean)) for (const link of links(node)) node[link] = nodes[child++] ?? null;
  return nodes[0] ?? null;
}

/** The type is the problem's. */
function write(value, type = "") {
  const own = value?.val === undefined ? "" : "left" in value ? "TreeNode" : "ListNode";
  if (value != null && (own || type.endsWith("Node")) && own !== type) return `{"error":"the answer is no ${type}"}`;
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number" && !Number.isFinite(value)) return `"${value}"`;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value, (item) => write(item, type.replace(/\[\]$/, "")))}]`;
  if (value?.val === undefined) return JSON.stringify(value) ?? "null";
  const nodes = [value];
  for (const node of nodes) {
    if (nodes.length > MOST_NODES) throw new Error("the nodes of the answer form a cycle");
    if (node) nodes.push(...links(node).map((link) => node[link]));
  }
  while (!nodes.at(-1)) nodes.pop();
  return write(nodes.map((node) => node?.val));
}

function solve(cases, passes, { look, error: stopped, isExcused }) {
  if (stopped && !isExcused) return JSON.stringify({ crash: `${explain(stopped)}, while the file was loaded` });
  const isExact = (word) => word.includes(".") || Number.isSafeInteger(Number(word));
  const types = [call.first, ...Object.values(call.methods ?? {})].flatMap((how) => how.types);
  if (types.some((type) => type.startsWith("long")) && !(cases.join().replace(/"(\\.|[^"\\])*"/g, "").match(/[\d.]+/g) ?? []).every(isExact)) return '{"declined":true}';
  const { name } = call.first;
  const found = look(call.owners[0] ?? name);
  if (!found) return JSON.stringify({ crash: `it cannot be run here: ${explain(stopped)}` });
  const [answers, counts] = [[], []];
  let ms = 0;

  /** Makes one call, and gives its answer as JSON. */
  function invoke(run, how, values, writes) {
    const inputs = how.types.map((type, at) => build(values[at], type, look));
    if (values[inputs.length] >= 0) latest.at(-1).next = latest[values[inputs.length]];
    // Loading the file and making the input are no part of a solve.
    if (how === call.first) globalThis.solverlabTakeCounts?.();
    try {
      const start = performance.now();
      const answer = run(...inputs);
      ms += performance.now() - start;
      return writes && how.result !== "void" ? write(how.changes === null ? answer : inputs[how.changes], how.result) : "null";
    } catch (error) {
      if (error === REFUSED) return REFUSAL;
      throw error;
    }
  }

  function useClass([names, values], writes) {
    let object;
    const all = [invoke((...inputs) => (object = new found(...inputs)), call.first, values[0], writes)];
    for (let at = 1; object && at < names.length; at++) {
      const how = call.methods[names[at]];
      all.push(invoke((...inputs) => object[how.name](...inputs), how, values[at], writes));
    }
    return `[${all}]`;
  }

  const isMethod = call.owners.length > 0 && found.prototype[name];
  const run = isMethod ? (...inputs) => new found()[name](...inputs) : call.owners.length ? found[name]?.bind(found) : found;
  try {
    for (let pass = 1; pass <= passes; pass++) {
      for (const line of cases) {
        const writes = pass === passes;
        const answer = call.methods ? useClass(JSON.parse(line), writes) : invoke(run, call.first, JSON.parse(line), writes);
        if (writes) answers.push(answer);
        if (writes && globalThis.solverlabTakeCounts) counts.push(solverlabTakeCounts());
      }
    }
  } catch (error) {
    const isOurs = isMissing(error) || (error instanceof ReferenceError && stopped);
    return JSON.stringify({ crash: isOurs ? `it cannot be run here: ${explain(stopped ?? error)}` : explain(error) });
  }
  return `{"answers":[${answers}],"counts":[${counts}],"ns":${Math.round(ms * 1e6)}}`;
}

function* requests() {
  const chunk = Buffer.alloc(1 << 16);
  let parts = [];
  for (let size; (size = fs.readSync(3, chunk)) > 0; ) {
    let rest = Buffer.from(chunk.subarray(0, size));
    for (let end; (end = rest.indexOf("\n")) >= 0; rest = rest.subarray(end + 1), parts = []) {
      yield Buffer.concat([...parts, rest.subarray(0, end)]).toString();
    }
    parts.push(rest);
  }
}

function serve(solution) {
  const send = (reply) => fs.writeFileSync(4, `@solverlab ${reply}\n`);
  send('{"protocol":1,"problems":[]}');
  const lines = requests();
  let cases = [];
  for (const line of lines) {
    const [op, take, passes] = line.split(" ");
    if (op === "load") cases = Array.from({ length: take }, () => lines.next().value);
    send(op === "load" ? "{}" : solve(cases.slice(0, take), Number(passes), solution));
  }
}

const exit = process.exit;
process.exit = (code) => {
  throw new Error(`it called process.exit(${code ?? ""})`);
};
try {
  (call.describes ? describe : serve)(load());
} catch (error) {
  console.error(explain(error));
  exit(1);
}
exit(0);

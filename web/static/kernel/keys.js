// A key as the `Search` of compiler/kernels/keys/, and the kernel's steps as a tree. There is no search here.
// It mirrors `_advise_key` in compiler/advice.py, with compiler/tables/key_table.py. The position has a `table` of table.js.
import { gcd, lcm } from "../table.js";
import { KEYS } from "./layouts.js";
import { failure } from "./machine.js";
import { byCodePoint } from "./question.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0n);
const divideUp = (above, below) => (above + below - 1n) / below;

// A number as it is written, as a fraction of two BigInts.
function exact(number) {
  const [, whole, decimals = "", exponent = 0] = /^(\d+)(?:\.(\d+))?(?:e(.+))?$/.exec(number);
  const shift = Number(exponent) - decimals.length;
  return [BigInt(whole + decimals) * 10n ** BigInt(Math.max(shift, 0)), 10n ** BigInt(Math.max(-shift, 0))];
}

// Each cost as a whole number of units, and that `unit`.
function wholeCosts(given) {
  const fractions = given.map(exact);
  const below = fractions.map(([, each]) => each).reduce(lcm);
  const scaled = fractions.map(([above, each]) => (above * below) / each);
  const common = scaled.reduce(gcd) || below;
  return { costs: scaled.map((cost) => cost / common), unit: Number(common) / Number(below) };
}

// The rows' weights, scaled so that dividing them among their replies rounds nothing, or else as far as `MOST_COST` allows.
// `rounding` is the most that this can add to a tree's cost, as in compiler/tables/key_table.py.
function wholeWeights(rows, costs) {
  const given = rows.map(({ share }) => BigInt(share));
  const splits = rows.map(({ cells }) => cells.reduce((product, cell) => product * BigInt(cell.length), 1n));
  const needed = splits.map((split, row) => split / gcd(split, given[row])).reduce(lcm);
  const most = [BigInt(KEYS.MOST_COST), (sum(costs) || 1n) * sum(given)];
  const isRounded = needed * most[1] > most[0];
  const [above, below] = isRounded ? most : [needed, 1n];
  const least = (one, other) => (one < other ? one : other);
  const dearest = costs.reduce((one, other) => (one > other ? one : other)) * BigInt(KEYS.MOST_STEPS);
  const rounding = isRounded ? sum(splits.map((split) => least(sum(costs) * split, dearest))) : 0n;
  return { weights: given.map((weight) => divideUp(weight * above, below)), isRounded, rounding, scale: Number(above) / Number(below) };
}

// `texts` has each question's replies in the order of their numbers.
function numberCells(rows, words) {
  const [cells, lists] = [new Int32Array(words.length * rows.length), [0]];
  const texts = words.map((_, question) => {
    const replies = [...new Set(rows.flatMap((row) => row.cells[question]))].sort(byCodePoint);
    const [numbers, listed] = [new Map(replies.map((reply, at) => [reply, at])), new Map()];
    rows.forEach((row, at) => {
      const cell = row.cells[question].map((reply) => numbers.get(reply));
      if (cell.length > 1 && !listed.has(cell.join())) {
        listed.set(cell.join(), -1 - lists.length);
        lists.push(cell.length, ...cell);
      }
      cells[question * rows.length + at] = cell.length > 1 ? listed.get(cell.join()) : cell[0];
    });
    return replies;
  });
  return { cells, lists: Int32Array.from(lists), texts };
}

// A leaf's words are in no particular order, as only advice reads these nodes.
function readNodes({ table, answers, words }, texts, { steps, step_count }) {
  const stepAfter = new Map();
  for (let step = 0; step < step_count; step += 1) {
    const [above, reply] = steps.subarray(3 * step);
    stepAfter.set(`${above} ${step ? texts[steps[3 * above + 2]][reply] : ""}`, step);
  }
  const pending = [{ candidates: answers, history: [], step: stepAfter.get("-1 ") }];
  const nodes = [];
  // The loop also visits the positions that it adds.
  for (const { candidates, history, step } of pending) {
    const guess = step === undefined ? null : words[steps[3 * step + 2]];
    if (guess === null && !table.isOver(candidates, history)) throw new Error("the search gave a faulty tree, which is not used");
    const links = [...(guess === null ? [] : table.parts(guess, candidates, history))].map(([reply, part]) => {
      return [reply, pending.push({ candidates: part, history: [...history, [guess, reply]], step: stepAfter.get(`${step} ${reply}`) }) - 1];
    });
    nodes.push(guess === null ? { words: candidates } : { guess, next: Object.fromEntries(links) });
  }
  return nodes;
}

// `call` runs the kernel on the values of a `Task`. A row's share is its weight. If no tree is found within the cap, it has none.
export async function adviseKey(call, position, first, work) {
  const { table, answers, words, withheld, left, objective } = position;
  const rows = table.rows(answers, []);
  const { costs, unit } = wholeCosts(words.map(table.cost));
  const { weights, isRounded, rounding, scale } = wholeWeights(rows, costs);
  const { cells, lists, texts } = numberCells(rows, words);
  const names = new Map(answers.map((name, at) => [name, at]));
  const search = {
    rows: rows.length,
    questions: words.length,
    cells,
    lists,
    replies: Math.max(...texts.map((replies) => replies.length)),
    name: Int32Array.from(rows, (row) => names.get(row.name)),
    weight: BigInt64Array.from(weights),
    cost: BigInt64Array.from(costs),
    withheld: Int32Array.from(words, (word) => withheld.has(word)),
    is_rounded: Number(isRounded),
    pruning: KEYS.ALL_PRUNING,
    cap: left ?? rows.length + words.length,
    forced: Int32Array.from(first === null ? [] : [words.indexOf(first)]),
    forced_count: Number(first !== null),
  };
  const minimax = objective === "minimax";
  const room = { steps: new Int32Array(3 * KEYS.MOST_STEPS), most_steps: KEYS.MOST_STEPS, cost: 0n, lower_bound: 0n };
  const found = await call({ state: { fields: KEYS.SEARCH, values: search }, kind: KEYS.ADVICE, minimax: Number(minimax), work, ...room });
  if (found.step_count > KEYS.MOST_STEPS) throw failure("too_large", "the key would have too many steps, as too many cells fit several replies");
  if (found.cost === BigInt(KEYS.INFINITE)) throw failure("no_tree", "proven: some answers are told apart only by questions that may not be asked");
  const isLeast = found.lower_bound === found.cost && (!found.cost || rounding * 10n ** 6n <= found.cost);
  const result = {
    proven: isLeast && (!minimax || found.least_worst === found.worst),
    forced_first: first !== null,
    lower_bound: (Math.max(Number(found.lower_bound - (isLeast ? 0n : rounding)), 0) * unit) / scale,
    worst_lower_bound: found.least_worst,
  };
  return { objective, result, nodes: readNodes(position, texts, found) };
}

// As `_measure_question` in compiler/advice.py: a name that is in several parts counts as being in one of their mean size.
export function measureKey({ table, answers, words }) {
  return words.map((word) => {
    const [parts, sizes] = [[...table.parts(word, answers, []).values()], new Map(answers.map((name) => [name, [0, 0]]))];
    for (const part of parts) for (const name of part) sizes.set(name, [sizes.get(name)[0] + part.length, sizes.get(name)[1] + 1]);
    const squares = [...sizes.values()].reduce((total, [size, count]) => total + size / count, 0);
    return { word, squares, largest: Math.max(...parts.map((part) => part.length)) };
  });
}

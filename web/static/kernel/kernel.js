// The compiler's kernels, run as WebAssembly. There is no search here: each function is one call of a kernel.
//
// A position is {rule, mode, finish, objective, words, spell, answers, weights, withheld, left, played, reply}.
// `words` and `answers` are sorted by code point, `weights` is null or has a number for each answer, `withheld` is
// a Set, `left` is null without a cap, and `played` lists the words played. `work` is as in player/work.py.
//
// An error's `code` is "no_engine" if WebAssembly cannot run, "no_tree" if it is proven that there is none,
// "stopped" if the work ran out before any was found, or "too_large".
import { ADVICE_WORK, MEASURE, NO_TREE, QUESTION, UNFINISHED, WORK_A_SECOND } from "./layouts.js";
import { failure, openMachine } from "./machine.js";
import { ask } from "./question.js";
import { readTree } from "./steps.js";

const LONGEST = 86400; // seconds, so that an endless limit is a count too
const counted = (seconds, rate) => Math.trunc(Math.min(seconds, LONGEST) * rate);

// `wasm` maps each module's file name to a function that gives a promise of its bytes.
export function openKernel(wasm) {
  const call = openMachine(wasm);

  // The best tree found within the cap, or failing that the one with most wins within it, and the work `spent`.
  async function advise(position, { first = null, work = ADVICE_WORK } = {}) {
    const { words, values, bits } = ask(position, first);
    if (first !== null && values.first < 0) throw new RangeError(`${first} is not in the guess list`);
    const steps = new Int32Array(3 * values.answers);
    const found = await call(`advice-${bits}.wasm`, QUESTION, { ...values, steps, work: counted(work, WORK_A_SECOND) });
    if (found.outcome === UNFINISHED) throw failure("stopped", "the work ran out before the first tree was found");
    if (found.outcome === NO_TREE) {
      throw failure("no_tree", "proven: some answers are told apart only by guesses that may not be played");
    }
    return { ...readTree(position, words, found), spent: found.spent };
  }

  // How each guess splits the answers, as a list of {word, squares, largest}. This proves nothing.
  async function measure(position) {
    const { words, values, bits } = ask({ ...position, mode: "normal", withheld: new Set(), played: [] });
    const room = { squares: new Uint32Array(words.length), largest: new Uint32Array(words.length) };
    const { squares, largest } = await call(`advice-${bits}.wasm`, QUESTION, { ...values, ...room, kind: MEASURE });
    return words.map((word, place) => ({ word, squares: squares[place], largest: largest[place] }));
  }

  return { advise, measure };
}

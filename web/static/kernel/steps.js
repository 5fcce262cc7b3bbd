// The kernel's steps as a tree in the form of a tree file. It mirrors `_read_tree` in compiler/advice.py.
import { MOST_WINS } from "./layouts.js";
import { byCodePoint } from "./question.js";

// The nodes in preorder by sorted reply, and the guesses that each answer takes.
function readNodes({ answers, reply: score, finish }, words, { steps, step_count }) {
  const final = finish !== "identify";
  const replyTo = (guess, secret) => (final && guess === secret ? "win" : score(guess, secret));
  const guessAt = (step) => words[steps[3 * step + 2]];
  const stepAfter = new Map();
  for (let step = 0; step < step_count; step += 1) {
    const [above, answer] = steps.subarray(3 * step);
    stepAfter.set(`${above} ${step ? replyTo(guessAt(above), answers[answer]) : ""}`, step);
  }
  const [nodes, taken] = [[], new Map()];
  const stack = [{ candidates: answers, depth: 0, above: -1, links: {}, reply: "" }];
  while (stack.length) {
    const { candidates, depth, above, links, reply } = stack.pop();
    const step = stepAfter.get(`${above} ${reply}`);
    for (const word of candidates) taken.set(word, depth);
    if (final && reply === "win") continue;
    // A reply may be any text, even "__proto__", which plain assignment would lose.
    Object.defineProperty(links, reply, { value: nodes.length, enumerable: true });
    if (step === undefined && !final) {
      nodes.push({ words: [...candidates] });
      continue;
    }
    const [node, parts] = [{ guess: step === undefined ? candidates[0] : guessAt(step), next: {} }, new Map()];
    nodes.push(node);
    for (const word of candidates) {
      const text = replyTo(node.guess, word);
      if (!parts.has(text)) parts.set(text, []);
      parts.get(text).push(word);
    }
    for (const text of [...parts.keys()].sort(byCodePoint).reverse()) {
      stack.push({ candidates: parts.get(text), depth: depth + 1, above: step, links: node.next, reply: text });
    }
  }
  return { nodes, taken: answers.map((word) => taken.get(word)) };
}

export function readTree(position, words, found) {
  const { nodes, taken } = readNodes(position, words, found);
  const countsWins = found.outcome === MOST_WINS;
  const histogram = {};
  let [weight, total, wins] = [0, 0, 0];
  taken.forEach((guesses, answer) => {
    const share = Number(found.weights[answer]);
    histogram[guesses] = (histogram[guesses] ?? 0) + 1;
    weight += share;
    total += share * guesses;
    wins += guesses <= found.left ? share : 0;
  });
  const worst = taken.reduce((a, b) => Math.max(a, b));
  if (total !== found.total || worst !== found.worst || (countsWins && wins !== found.wins)) {
    throw new Error("the search gave a faulty tree, which is not used");
  }
  return {
    objective: countsWins ? "wins" : found.minimax ? "minimax" : "average",
    max_guesses: found.left && (countsWins || worst <= found.left) ? found.left : null,
    result: {
      answers: taken.length,
      first: nodes[0].guess ?? null,
      total,
      average: total / weight,
      worst,
      histogram,
      proven: Boolean(found.proven),
      forced_first: Boolean(found.is_forced),
      lower_bound: found.lower_bound,
      worst_lower_bound: found.worst_lower_bound,
      ...(countsWins && { wins, wins_bound: found.wins_bound }),
    },
    nodes,
  };
}

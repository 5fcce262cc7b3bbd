// A tree file, with the figures of every position worked out. Nothing recurses: trees can be very deep.

import { reply } from "./rules.js";

/**
 * Gives `{game, result, root, weightOf, endings}` for a verified tree file.
 *
 * A position has `parent`, the `reply` that led to it, `depth` (guesses made), `candidates`, and `parts`
 * (reply to position). Its `guess` is null once the game is over. `weight`, `total` and `worst` are over its
 * candidates' whole games. `endings` leads from each answer to the position where its game is over.
 */
export function readTree({ game: rules, result, nodes }) {
  const game = { restricted: withholdsWords(rules), ...rules, length: [...rules.answers[0]].length };
  const weights = new Map(game.answers.map((word, place) => [word, game.weights?.[place] ?? 1]));
  const endings = new Map();
  const pending = [];

  function add(parent, heard, node, candidates) {
    const depth = parent ? parent.depth + 1 : 0;
    const guess = node?.guess ?? null;
    const position = { parent, reply: heard, depth, guess, candidates, parts: new Map(), weight: 0, total: 0, worst: 0 };
    pending.push([position, node]);
    return position;
  }

  const root = add(null, null, nodes[0], game.answers);
  // The loop also visits the positions that it adds.
  for (const [position, node] of pending) {
    if (position.guess === null) {
      for (const word of position.candidates) {
        endings.set(word, position);
        position.weight += weights.get(word);
      }
      position.total = position.weight * position.depth;
      position.worst = position.depth;
      continue;
    }
    for (const word of position.candidates) {
      const heard = reply(game, position.guess, word);
      if (!position.parts.has(heard)) position.parts.set(heard, add(position, heard, nodes[node.next[heard]], []));
      position.parts.get(heard).candidates.push(word);
    }
  }
  for (const [{ parent, weight, total, worst }] of pending.reverse()) {
    if (!parent) continue;
    parent.weight += weight;
    parent.total += total;
    parent.worst = Math.max(parent.worst, worst);
  }
  return { game, result, root, endings, weightOf: (word) => weights.get(word) };
}

/** Whether some legal guess may not be suggested. The exported page has no guess list, and is told instead. */
function withholdsWords({ guesses = [], suggest, avoid }) {
  const [offered, avoided] = [new Set(suggest ?? guesses), new Set(avoid)];
  return guesses.some((word) => !offered.has(word) || avoided.has(word));
}

/** The position that these replies lead to, or the last one that the tree has on the way. */
export function follow(tree, replies) {
  let position = tree.root;
  for (const heard of replies) {
    if (!position.parts.has(heard)) break;
    position = position.parts.get(heard);
  }
  return position;
}

export const repliesTo = (position) => pathTo(position).map((step) => step.reply);

/** The positions after each move, from the opener to `position`. */
export function pathTo(position) {
  const path = [];
  for (let step = position; step.parent; step = step.parent) path.push(step);
  return path.reverse();
}

export const average = (position) => position.total / position.weight;

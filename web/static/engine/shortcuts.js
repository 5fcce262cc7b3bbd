// Positions whose best guess is plain enough to need no search. It mirrors companion/shortcuts.py.
// A strategy is a guess, and the weight of the candidates by the guesses that they then take.

import { split } from "./advice.js";
import { groupBy, sortedBy, sum } from "./lists.js";

/** With two candidates, nothing beats playing the likelier and then the other, if it may be played. */
export function nameInTurn(game, candidates) {
  if (!game.playsSecret || candidates.length > 2) return null;
  const words = sortedBy(candidates, (word) => [-game.weightOf(word), game.withheld.has(word)]);
  if (words.length === 2 && game.withheld.has(words[0])) return null;
  return [words[0], new Map(words.map((word, place) => [place + 1, game.weightOf(word)]))];
}

/** No strategy has a lower worst case, for a game that is not over. */
export const fewestGuesses = (game, candidates) => (game.playsSecret && candidates.length > 1 ? 2 : 1);

/** The best of the guesses that tell all candidates apart, which is the likeliest one to win, if any can. */
export function singleOutAll(game, { answers, words }) {
  const secrets = classes(game, { answers, words }).map(([word]) => word);
  const weights = new Map(answers.map((word) => [word, game.weightOf(word)]));
  const byWeight = sortedBy(words, (word) => -(weights.get(word) ?? 0));
  const guess = byWeight.find((word) => !game.withheld.has(word) && tellsApart(game, word, secrets));
  if (guess === undefined) return null;
  const total = sum(weights.values());
  const first = game.playsSecret ? (weights.get(guess) ?? 0) : total;
  return [
    guess,
    new Map(
      [
        [1, first],
        [2, total - first],
      ].filter(([, weight]) => weight),
    ),
  ];
}

function tellsApart(game, guess, secrets) {
  const heard = new Set();
  return secrets.every((secret, count) => heard.add(game.reply(guess, secret)).size > count);
}

/** The answers of a position, with those together that none of its words tells apart. */
export function classes(game, { answers, words }) {
  if (game.playsSecret || (game.byFeatures && game.seesOrder)) return answers.map((word) => [word]);
  if (game.byFeatures) return [...groupBy(answers, game.anagramKey).values()];
  const refine = (parts, guess) =>
    parts.flatMap((part) => (part.length > 1 ? [...split(game, guess, part).values()] : [part]));
  return words.reduce(refine, [answers]);
}

/** Whether a game under `identify` is over, as no guess tells the candidates apart. */
export function isIdentified(game, candidates) {
  if (game.playsSecret) return false;
  const tells = (guess) => {
    const heard = new Set();
    return candidates.some((secret) => {
      const reply = game.replyIfAny(guess, secret);
      return reply !== null && heard.add(reply).size > 1;
    });
  };
  return candidates.length < 2 || !(game.byFeatures ? candidates.slice(0, 1) : game.guesses).some(tells);
}

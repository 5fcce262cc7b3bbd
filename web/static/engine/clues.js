// What the replies so far say about the secret's letters. It mirrors companion/clues.py.

import { byCodePoint, countOf, kept } from "./lists.js";
import { IN_PLACE, shownLetters, squares } from "./marks.js";

/** The clues, or null unless the game has `wordle` feedback. */
export function readClues(game, history) {
  if (!game.coloursLetters) return null;
  const known = Array.from({ length: game.length }, (_, place) => game.known[place] ?? null);
  const [present, missed] = [new Map(), new Map()];
  for (const [guess, reply] of history) {
    const letters = game.spell(guess);
    for (const [letter, copies] of shownLetters(letters, reply))
      present.set(letter, Math.max(present.get(letter) ?? 0, copies));
    squares(letters, reply).forEach(([letter, mark], place) => {
      if (mark === IN_PLACE) known[place] = letter;
      else kept(missed, letter, () => new Set()).add(place);
    });
  }
  const notAt = (letter) =>
    known.flatMap((each, place) => (each === null && missed.get(letter)?.has(place) ? [place + 1] : []));
  const unplaced = [...present.keys()]
    .filter((letter) => present.get(letter) > countOf(known, letter))
    .sort(byCodePoint);
  return {
    known,
    elsewhere: Object.fromEntries(unplaced.map((letter) => [letter, notAt(letter)])),
    excluded: [...missed.keys()].filter((letter) => !present.has(letter)).sort(byCodePoint),
  };
}

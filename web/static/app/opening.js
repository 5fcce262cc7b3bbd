// The player's own opening: up to three words, offered in each one-player game for as long as it keeps to them.
// Only its button changes it, so a word that is tried once leaves it as it was.

import { el } from "../dom.js";
import { isolated } from "../wording.js";
import { keepOpening, openingOf } from "./habits.js";
import { button } from "./parts.js";

const MOST_WORDS = 3;

// Several boards open as one does, until the player chooses for them. That choice leaves one board as it was.
const habit = (game, state) => (state.boards ? `boards.${game.id}` : game.id);
const kept = (game, state) => openingOf(habit(game, state), openingOf(game.id));

/** The opening's next word, while the game has kept to it and the secret is still open. */
export function openingWord({ game, state, moves, position }) {
  if (state.round || position.remaining === 1) return undefined;
  const opening = kept(game, state);
  return moves.every(([guess], row) => guess === opening[row]) ? opening[moves.length] : undefined;
}

/** A button that keeps the guesses up to this one as the opening, or forgets the opening. */
export function openingButton(play, guess, onChange) {
  const { game, state, moves } = play;
  const opening = kept(game, state);
  const words = [...moves.map(([word]) => word), guess];
  const isKept = words.every((word, row) => word === opening[row]);
  if (state.round || words.length > MOST_WORDS) return null;
  const listed = (some) => some.map(isolated).join(", ");
  const label = isKept ? `Stop opening with ${listed(opening)}` : `Always open with ${listed(words)}`;
  const onclick = () => {
    keepOpening(habit(game, state), isKept ? [] : words);
    onChange();
  };
  return el("p", {}, button(label, onclick, { class: "quiet" }));
}

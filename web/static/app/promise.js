// What a suggestion promises, and what the promise leaves out.

import { el } from "../dom.js";
import { counted, isolated, percent, terms } from "../wording.js";

export const othersFit = (count) => counted(count, "other legal word also fits", "other legal words also fit");

export function promise(game, position) {
  const { advice } = position;
  // Where the cap is at risk the advice plays for the chance, and its proof is not about the average.
  const forChance = !advice.within_cap && position.moves.length < game.max_guesses;
  const proof = advice.proven ? (forChance ? "proven to give the best chance" : "proven optimal") : "best found";
  return el(
    "p",
    { class: "muted promise" },
    `From here ${advice.expected.toFixed(2)} ${terms(game).guesses} expected, ${advice.guaranteed} at most; `,
    advice.on_tree ? `${proof}.` : `off the tree, ${proof}.`,
    caveat(game, position),
    !advice.within_cap && el("strong", {}, " ", capWarning(game, position)),
  );
}

/** The secret may be a word that is no listed answer. */
function caveat(game, { candidates, remaining, also_fit: others }) {
  if (remaining === 1) return ` It is ${isolated(candidates[0])}, ${terms(game).ifListed}${others ? `; ${othersFit(others)}` : ""}.`;
  return others > 0 && ` That holds for the listed answers; ${othersFit(others)}.`;
}

function capWarning(game, { advice, moves }) {
  const [cap, left] = [`The cap of ${game.max_guesses}`, game.max_guesses - moves.length];
  if (left <= 0) return `${cap} is used up, but the game can go on.`;
  if (game.objective === "wins") return `The chance to finish within the cap of ${game.max_guesses} is ${percent(advice.chance)}.`;
  const cutShort = advice.cap_ruled_out || advice.proven || left === 1 ? "" : " after so short a search";
  const words = game.restricted ? " with the words that may be suggested" : "";
  const proof = advice.cap_ruled_out ? ` It is proven impossible to keep it for every candidate${words}.` : "";
  return `${cap} can no longer be promised${cutShort}; the chance to keep it is ${percent(advice.chance)}.${proof}`;
}

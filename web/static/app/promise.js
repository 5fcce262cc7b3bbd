// What a suggestion promises, and what the promise leaves out.

import { el } from "../dom.js";
import { counted, isolated, percent } from "../wording.js";

export const othersFit = (count) => counted(count, "other legal word also fits", "other legal words also fit");

export function promise(game, position) {
  const { advice } = position;
  const proof = advice.proven ? "proven optimal" : "best found";
  return el(
    "p",
    { class: "muted promise" },
    `From here ${advice.expected.toFixed(2)} guesses expected, ${advice.guaranteed} at most; `,
    advice.on_tree ? `${proof}.` : `off the tree, ${proof}.`,
    caveat(position),
    !advice.within_cap && el("strong", {}, " ", capWarning(game, position)),
  );
}

/** The secret may be a word that is no listed answer. */
function caveat({ candidates, remaining, also_fit: others }) {
  if (remaining === 1) return ` It is ${isolated(candidates[0])}, if your word is on the list${others ? `; ${othersFit(others)}` : ""}.`;
  return others > 0 && ` That holds for the listed answers; ${othersFit(others)}.`;
}

function capWarning(game, { advice, moves }) {
  const [cap, left] = [`The cap of ${game.max_guesses}`, game.max_guesses - moves.length];
  if (left <= 0) return `${cap} is used up, but the game can go on.`;
  const cutShort = advice.cap_ruled_out || advice.proven || left === 1 ? "" : " after so short a search";
  const words = game.restricted ? " with the words that may be suggested" : "";
  const proof = advice.cap_ruled_out ? ` It is proven impossible to keep it for every candidate${words}.` : "";
  return `${cap} can no longer be promised${cutShort}; the chance to keep it is ${percent(advice.chance)}.${proof}`;
}

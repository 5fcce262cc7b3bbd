// What a suggestion promises, and what the promise leaves out.

import { el } from "../dom.js";
import { counted, isolated, percent, terms } from "../wording.js";

export const othersFit = (count) => counted(count, "other legal word also fits", "other legal words also fit");

/** On several boards the figures are exact only where every outcome has been worked out. */
export function promise({ game, position, boards }) {
  const { expected, guaranteed, claim, on_tree: onTree } = position.advice;
  const guesses = terms(game).guesses;
  const figures = guaranteed === null ? `about ${expected?.toFixed(1)} ${guesses} expected` : `${expected.toFixed(2)} ${guesses} expected, ${guaranteed} at most`;
  const warning = capWarning(game, position);
  return el(
    "p",
    { class: "muted promise" },
    expected === null ? "A good guess; " : `From here ${figures}; `,
    onTree || boards.length > 1 ? `${claim}.` : `off the tree, ${claim}.`,
    guaranteed !== null && caveat(game, boards),
    warning && el("strong", {}, " ", warning),
  );
}

/** A secret may be a word that is no listed answer. */
function caveat(game, boards) {
  const others = boards.reduce((sum, board) => sum + (board.over ? 0 : board.also_fit), 0);
  const [{ candidates, remaining }, ...more] = boards;
  if (remaining === 1 && more.length === 0) return ` It is ${isolated(candidates[0])}, ${terms(game).ifListed}${others ? `; ${othersFit(others)}` : ""}.`;
  return others > 0 && ` That holds for the listed answers; ${othersFit(others)}.`;
}

function capWarning(game, { advice, moves, max_guesses: most }) {
  const [cap, left, exact] = [`The cap of ${most}`, most - moves.length, advice.guaranteed !== null];
  if (advice.within_cap) return null;
  if (left <= 0) return `${cap} is used up, but the game can go on.`;
  if (!exact && !advice.cap_ruled_out) return null;
  if (game.objective === "wins") return `The chance to finish within the cap of ${most} is ${percent(advice.chance)}.`;
  const cutShort = advice.cap_ruled_out || advice.proven || left === 1 ? "" : " after so short a search";
  const chance = advice.chance === null ? "" : `; the chance to keep it is ${exact ? "" : "about "}${percent(advice.chance)}`;
  const words = game.restricted ? " with the words that may be suggested" : "";
  const proof = advice.cap_ruled_out ? ` It is proven impossible to keep it for every candidate${words}.` : "";
  return `${cap} can no longer be promised${cutShort}${chance}.${proof}`;
}

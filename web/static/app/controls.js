// The controls that the Play tab has on any number of boards.

import { el } from "../dom.js";
import { button, choice } from "./parts.js";

const NAMES = { 2: "Dordle", 4: "Quordle", 8: "Octordle", 16: "Sedecordle" };

export function controls({ act, undo, restart }, canReset) {
  return el(
    "div",
    { class: "row controls" },
    button("Undo", act(undo), { class: "undo", disabled: !undo }),
    button("Reset", restart, { disabled: !canReset }),
  );
}

/** Another number of boards is a new game, which Undo takes back. */
export function boardsChoice({ game, state, go, act }) {
  if (game.most_boards < 2) return null;
  const label = (count) => (count === 1 ? "One board" : `${count} boards${game.feedback === "wordle" && NAMES[count] ? `: ${NAMES[count]}` : ""}`);
  const options = Array.from({ length: game.most_boards }, (_, at) => [`${at + 1}`, label(at + 1)]);
  const select = choice("boards", options, state.boards ?? "1");
  select.setAttribute("aria-label", "Boards");
  select.onchange = act(async () => {
    try {
      await go({ boards: select.value === "1" ? null : select.value, moves: [], round: null });
    } finally {
      select.value = state.boards ?? "1";
    }
  });
  return select;
}

// The controls that the Play tab has on any number of boards.

import { el } from "../dom.js";
import { counted } from "../wording.js";
import { button, choice } from "./parts.js";

export function controls({ act, undo, restart }, canReset) {
  return el(
    "div",
    { class: "row controls" },
    button("Undo", act(undo), { class: "undo", disabled: !undo }),
    button("Reset", restart, { disabled: !canReset }),
  );
}

export const titleRow = ({ game }, control) => el("div", { class: "title-row" }, el("h2", { class: "game-name" }, game.title), control);

/** Another number of boards is a new game, which Undo takes back. */
export function boardsChoice({ game, state, go, act }) {
  if (game.most_boards < 2) return null;
  const options = Array.from({ length: game.most_boards }, (_, at) => [`${at + 1}`, counted(at + 1, "board")]);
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

// What helps to choose a guess: the clues, the two top-three lists and the candidates.

import { el } from "../dom.js";
import { number } from "../wording.js";
import { post } from "./api.js";
import { button, card, drawer, note, table } from "./parts.js";

const wordButton = (word, choose) => button(word, () => choose(word), { class: "chip word" });

export function cluesCard(clues, moves) {
  if (!clues || moves.length === 0) return null;
  const elsewhere = Object.entries(clues.elsewhere).map(([letter, places]) =>
    places.length > 0 ? `${letter} (not ${places.join(", ")})` : letter,
  );
  const lines = [
    ["Known", clues.known.map((letter) => letter ?? "_").join(" ")],
    ["Elsewhere", elsewhere.join(", ")],
    ["Excluded", clues.excluded.join(" ")],
  ].filter(([, text]) => text);
  return card("Clues", el("dl", { class: "facts" }, lines.flatMap(([name, text]) => [el("dt", {}, name), el("dd", { class: "word" }, el("bdi", {}, text))])));
}

export function hintsDrawer({ line }, choose) {
  const list = (caption, hints) =>
    table(
      caption,
      ["Guess", "Expected", "Largest", "Can win"],
      hints.map((hint) => [wordButton(hint.word, choose), hint.expected.toFixed(2), number(hint.largest), hint.is_candidate ? "yes" : "no"]),
    );
  return drawer("hints", "Top guesses", async () => {
    const hints = await post("hints", line);
    return [
      list("Fewest candidates left on average", hints.by_expected),
      list("Fewest candidates left at worst", hints.by_largest),
      note("These look one guess ahead. The suggestion looks to the end of the game."),
    ];
  });
}

export function candidatesDrawer({ candidates, remaining }, choose) {
  return drawer("candidates", `Candidates (${number(remaining)})`, () => {
    const chips = candidates.map((word) => wordButton(word, choose));
    // One tab stop for hundreds of words; the arrow keys move among them.
    chips.forEach((chip, index) => (chip.tabIndex = index === 0 ? 0 : -1));
    const onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      chips[chips.indexOf(event.target) + step]?.focus();
    };
    return [
      el("div", { class: "chips", role: "toolbar", "aria-label": "Candidates", onkeydown }, chips),
      remaining > candidates.length && note(`The first ${number(candidates.length)} of ${number(remaining)}.`),
    ];
  });
}

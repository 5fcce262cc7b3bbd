// What helps to choose a guess: the clues, the two top-three lists and the candidates.

import { el } from "../dom.js";
import { wordList } from "../word-list.js";
import { capital, counted, number, roughly, terms } from "../wording.js";
import { post } from "./api.js";
import { button, card, drawer, note, table } from "./parts.js";

const wordButton = (word, choose) => button(word, () => choose(word), { class: "chip word", dir: "auto" });
const boardTitle = (boards, board, more = "") => boards.length > 1 && el("h3", {}, `Board ${board + 1}${more}`);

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

export function hintsDrawer({ game, line, boards }, choose) {
  const said = terms(game);
  const columns = game.feedback === "table" ? 3 : 4; // No question can win.
  const list = (caption, hints) =>
    table(
      caption,
      [capital(said.guess), "Expected", "Largest", "Can win"].slice(0, columns),
      hints.map((hint) => [wordButton(hint.word, choose), hint.expected.toFixed(2), number(hint.largest), hint.is_candidate ? "yes" : "no"].slice(0, columns)),
    );
  return drawer("hints", `Top ${said.guesses}`, async () => {
    const found = await post("hints", line);
    const lists = (found.boards ?? [found]).flatMap((hints, board) =>
      !hints ? [] : [
        boardTitle(boards, board),
        list("Fewest candidates left on average", hints.by_expected),
        list("Fewest candidates left at worst", hints.by_largest),
      ],
    );
    return [
      ...lists,
      note(`These look one ${said.guess} ahead${boards.length > 1 ? ", on one board alone" : ""}. The suggestion looks to the end of the game.`),
    ];
  });
}

/** Candidates with their chances, to choose a guess from. Without `choose` they are only shown, as where they cannot be played. */
function wordChips(likeliest, choose) {
  const label = ({ word, chance }) => [el("bdi", {}, word), " ", el("small", {}, roughly(chance))];
  if (!choose) return wordList(likeliest.map(label), 100);
  const chips = likeliest.map((each) => button(label(each), () => choose(each.word), { class: "chip word" }));
  // One tab stop for hundreds of words; the arrow keys move among them.
  chips.forEach((chip, index) => (chip.tabIndex = index === 0 ? 0 : -1));
  const onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    chips[chips.indexOf(event.target) + step]?.focus();
  };
  return el("div", { class: "chips", role: "toolbar", "aria-label": "Candidates", onkeydown }, chips);
}

export function candidatesDrawer({ boards }, choose) {
  const listed = ({ likeliest, remaining, over }, board) =>
    over ? [] : [
      boardTitle(boards, board, `: ${counted(remaining, "candidate")}`),
      wordChips(likeliest, choose),
      remaining > likeliest.length && note(`${number(remaining - likeliest.length)} not shown.`),
    ];
  return drawer("candidates", boards.length > 1 ? "Candidates" : `Candidates (${number(boards[0].remaining)})`, () => boards.flatMap(listed));
}

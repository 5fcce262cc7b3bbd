// Choosing a game: one of this browser's uploads, a bundled one, or a Jotto list by its length.

import { el } from "../dom.js";
import { newGame } from "./address.js";
import { get } from "./api.js";
import { keepMode } from "./habits.js";
import { button, card, choice, errorLine, field, form, guarded, note } from "./parts.js";
import { uploadCard } from "./upload-form.js";
import { uploadList } from "./upload-list.js";

const VARIANTS = { "": "Play", "-hard": "Hard mode", "-minimax": "Least worst case" };
const JOTTO = /^(jotto|english)-(\d+)(-isograms)?$/;
// The ids of the Jotto lists, with N for the length.
const JOTTO_WORDS = { "english-N": "Everyday words", "jotto-N": "The whole dictionary", "jotto-N-isograms": "No repeated letters" };

export async function gamesView(page) {
  const [{ games }, own] = await Promise.all([get("games"), uploadList(page)]);
  const start = (id) => {
    keepMode(id);
    return page.go(newGame(id));
  };
  return el(
    "div",
    { class: "stack" },
    own,
    bundledCard(games, page.state.game, start),
    jottoCard(games, page.state.game, start),
    uploadCard((compile) => page.go({ compile })),
  );
}

/** A row for each list, with a button for each of its trees. */
function bundledCard(games, current, start) {
  const byId = new Map(games.map((game) => [game.id, game]));
  const isVariant = (id) => Object.keys(VARIANTS).some((ending) => ending && id.endsWith(ending));
  const rows = games.filter(({ id }) => !JOTTO.test(id) && !isVariant(id)).map(({ id, title, about }) => {
    const error = errorLine();
    const ways = Object.entries(VARIANTS).filter(([ending]) => byId.has(id + ending)).map(([ending, label]) =>
      button(label, guarded(error, () => start(id + ending)), {
        "data-game": id + ending,
        "aria-label": `${label}: ${title}`,
        "aria-current": id + ending === current ? "true" : null,
      }),
    );
    return el("li", {}, el("div", {}, el("h3", {}, title), about !== title && note(about)), el("div", { class: "row" }, ways), error);
  });
  return card("Choose a game", el("ul", { class: "game-rows" }, rows));
}

function jottoCard(games, current, start) {
  const lengths = new Set(games.map(({ id }) => JOTTO.exec(id)?.[2]).filter(Boolean));
  const [, kind = "english", now = "5", isograms = ""] = JOTTO.exec(current) ?? [];
  const length = choice("letters", [...lengths].sort((a, b) => a - b).map((each) => [each, each]), now);
  const words = choice("words", Object.entries(JOTTO_WORDS), `${kind}-N${isograms}`);
  const error = errorLine();
  return card(
    "Jotto",
    note("The reply is the number of letters that the guess shares with the secret."),
    form(
      { class: "row baseline" },
      guarded(error, () => start(words.value.replace("N", length.value))),
      field("Letters", length),
      field("Words", words),
      el("button", { class: "primary" }, "Play Jotto"),
    ),
    error,
  );
}

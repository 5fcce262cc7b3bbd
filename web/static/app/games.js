// Choosing a game: one of this browser's uploads, a bundled one, one on several boards, or a Jotto list by its length.

import { el } from "../dom.js";
import { newGame } from "./address.js";
import { get } from "./api.js";
import { keepMode } from "./habits.js";
import { hasServer } from "./home.js";
import { button, card, choice, errorLine, field, form, guarded, note } from "./parts.js";
import { uploadCard } from "./upload-form.js";
import { uploadList } from "./upload-list.js";

const VARIANTS = { "": "Play", "-hard": "Hard mode", "-minimax": "Least worst case" };
const SEVERAL = { Dordle: 2, Quordle: 4, Octordle: 8 };
// They are played with the first of these lists that the page has.
const SEVERAL_LISTS = ["wordle", "wordle-nyt", "wordle-today"];
const JOTTO = /^(jotto|english)-(\d+)(-isograms)?$/;
// The ids of the Jotto lists, with N for the length.
const JOTTO_WORDS = { "english-N": "Everyday words", "jotto-N": "The whole dictionary", "jotto-N-isograms": "No repeated letters" };

export async function gamesView(page) {
  const [{ games }, own] = await Promise.all([get("games"), hasServer && uploadList(page)]);
  const start = (id) => {
    keepMode(id);
    return page.go(newGame(id));
  };
  // An exported Jotto tree comes without the other lists, and is listed like any game.
  const hasJotto = games.filter(({ id }) => JOTTO.test(id)).length > 1;
  return el(
    "div",
    { class: "stack" },
    own,
    bundledCard(games.filter(({ id }) => !(hasJotto && JOTTO.test(id))), page.state.boards ? null : page.state.game, start),
    severalCard(games, page),
    hasJotto && jottoCard(games, page.state.game, start),
    hasServer && uploadCard((compile) => page.go({ compile })),
  );
}

/** A row for each list, with a button for each of its trees. */
function bundledCard(games, current, start) {
  const byId = new Map(games.map((game) => [game.id, game]));
  const isVariant = (id) => Object.keys(VARIANTS).some((ending) => ending && id.endsWith(ending) && byId.has(id.slice(0, -ending.length)));
  const rows = games.filter(({ id }) => !isVariant(id)).map(({ id, title: given, about }) => {
    const title = given || "This game";
    const error = errorLine();
    const ways = Object.entries(VARIANTS).filter(([ending]) => byId.has(id + ending)).map(([ending, label]) =>
      button(label, guarded(error, () => start(id + ending)), {
        "data-game": id + ending,
        "aria-label": `${label}: ${title}`,
        "aria-current": id + ending === current ? "true" : null,
      }),
    );
    return el("li", {}, el("div", {}, el("h3", {}, title), about !== given && note(about)), el("div", { class: "row" }, ways), error);
  });
  return card("Choose a game", el("ul", { class: "game-rows" }, rows));
}

function severalCard(games, { state, go }) {
  const list = SEVERAL_LISTS.find((id) => games.some((game) => game.id === id));
  if (!list) return null;
  const rows = Object.entries(SEVERAL).map(([name, count]) => {
    const error = errorLine();
    const play = button("Play", guarded(error, () => go({ ...newGame(list), boards: `${count}` })), {
      "aria-label": `Play: ${name}`,
      "aria-current": state.game === list && state.boards === `${count}` ? "true" : null,
    });
    return el("li", {}, el("div", {}, el("h3", {}, name), note(`Wordle on ${count} boards at once`)), el("div", { class: "row" }, play), error);
  });
  return card("Several boards", el("ul", { class: "game-rows" }, rows));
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

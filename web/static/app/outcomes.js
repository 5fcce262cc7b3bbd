// Where a game stops: at the secret, at its anagrams, or at replies that no word fits.

import { el } from "../dom.js";
import { showsSecret } from "../rules.js";
import { moveRow } from "../tiles.js";
import { andTheRest } from "../word-list.js";
import { endTitle, isolated, terms } from "../wording.js";
import { announce, button, note } from "./parts.js";
import { othersFit } from "./promise.js";

const WORDS_NAMED = 4;

/** The focus goes to the heading, so that a second Enter presses no button. */
export const heading = (text) => el("h2", { tabindex: -1, "data-focus": "" }, text);

export function endPanel({ game, position, moves, secret, restart }) {
  const found = game.finish === "guess" ? [moves.at(-1)[0]] : position.candidates;
  const count = game.finish === "guess" ? 1 : position.remaining;
  const title = endTitle(game, moves.length);
  const confirmed = secret || showsSecret(game, moves.at(-1)?.[1]);
  const doubt = confirmed ? "" : `That is it, ${terms(game).ifListed}${position.also_fit ? `; ${othersFit(position.also_fit)}` : ""}.`;
  const alike = game.feedback === "jotto" ? `${count} anagrams` : `these ${count}`;
  announce(`${title}: ${andTheRest(found, count).join(" or ")}. ${doubt}`);
  return el(
    "div",
    { class: "stack turn ending" },
    heading(title),
    count > 1 && note(`The secret is one of ${alike}, which no ${terms(game).guess} can tell apart.`),
    el("ul", { class: "secret-words" }, found.map((word) => el("li", { class: "word", dir: "auto" }, word))),
    count > found.length && note(`${count - found.length} not shown.`),
    note(doubt),
    secret && found.join() !== secret ? el("p", {}, "It was ", el("b", { class: "word" }, secret), ".") : null,
    game.max_guesses && moves.length > game.max_guesses ? note(`That is past the cap of ${game.max_guesses}.`) : null,
    el("div", {}, button("Play again", restart, { class: "primary" })),
  );
}

export function describeConflict(game, { rows, fix }) {
  const where = rows.length > 1 ? `Rows ${rows.slice(0, -1).join(", ")} and ${rows.at(-1)} conflict.` : `No ${terms(game).word} gets the reply in row ${rows[0]}.`;
  if (!fix) return `${where} More than one reply is wrong, so check each row.`;
  const more = fix.words.length > WORDS_NAMED ? ` and ${fix.words.length - WORDS_NAMED} more` : "";
  return `${where} Most likely row ${fix.row} is as below, which leaves ${fix.words.slice(0, WORDS_NAMED).map(isolated).join(", ")}${more}.`;
}

export function conflictPanel({ game, position, moves, correct, act }) {
  const { fix } = position.conflict;
  const message = describeConflict(game, position.conflict);
  announce(message);
  return el(
    "div",
    { class: "stack turn conflict" },
    heading(`No ${terms(game).word} fits these replies`),
    el("p", { class: "notice" }, message),
    fix && [
      el("div", { class: "offer" }, moveRow(game, moves[fix.row - 1][0], fix.reply)),
      el("div", {}, button(`Change row ${fix.row} to this`, act(() => correct(fix.row - 1, fix.reply)), { class: "primary" })),
    ],
  );
}

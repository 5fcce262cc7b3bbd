// Moves as tiles. `game` is {feedback, finish, length, language}.
// A mark has a colour, a shape, a sign and a spoken name, so colour is never needed to read it.

import { el } from "./dom.js";
import { spell } from "./letters.js";
import { isSpelt, isWin } from "./rules.js";

export const MARKS = ["absent", "elsewhere", "right place"];
const DOTTED_I = ["tr", "az"];

/** A letter is shown as a capital unless that makes it another, as from ß to SS. */
export function tileAttributes(game, letter) {
  const lang = DOTTED_I.includes(game.language) ? game.language : null;
  const capital = letter.toLocaleUpperCase(lang ?? "en").toLocaleLowerCase(lang ?? "en") === letter;
  // Marks above and below take no room, but each further base does, as in ij or a conjunct.
  const bases = letter.match(/[^\p{Mn}\p{Cf}]/gu)?.length ?? 1;
  return { class: capital ? "tile capital" : "tile", lang, style: bases > 1 ? { "--bases": bases } : null };
}

/** A word's tiles on one line, running as its script does. */
export function tileRow(tiles, attributes) {
  return el("span", { class: "tiles", dir: "auto", style: { "--letters": tiles.length }, ...attributes }, tiles);
}

/** A rule of one's own may reply with nothing. */
export const replyText = (reply) => (reply.trim() ? reply : "(blank)");

function inWords(game, reply) {
  if (isWin(game, reply)) return "correct";
  if (!isSpelt(game)) return replyText(reply);
  if (game.feedback === "matches") return `${reply} in place`;
  if (game.feedback === "jotto") return `${reply} shared`;
  const [right, wrong] = reply.split(",");
  return `${right} in place, ${wrong} elsewhere`;
}

/** A move of a game whose guesses and replies are any text. */
function textRow(game, guess, reply) {
  return el(
    "span",
    { class: "move text", "data-guess": guess, "data-reply": reply },
    el("bdi", { class: "asked" }, guess),
    reply !== undefined && [" ", replyLabel(game, guess, reply)],
  );
}

/** A played move. Without a reply it is the bare guess. */
export function moveRow(game, guess, reply) {
  if (!isSpelt(game)) return textRow(game, guess, reply);
  const letters = spell(game, guess);
  const markAt = (place) => (reply === "win" ? 2 : reply && game.feedback === "wordle" ? reply[place] : null);
  const said = reply && game.feedback !== "wordle" ? inWords(game, reply) : null;
  const spoken = said ?? letters.map((letter, place) => `${letter} ${MARKS[markAt(place)]}`).join(", ");
  return el(
    "span",
    { class: "move", role: "img", "aria-label": reply ? `${guess}: ${spoken}` : guess, "data-guess": guess, "data-reply": reply },
    tileRow(letters.map((letter, place) => el("span", { ...tileAttributes(game, letter), "data-mark": markAt(place) }, letter))),
    said && el("span", { class: "reply" }, said),
  );
}

/** A reply alone, for a list of replies to one guess. */
export function replyLabel(game, guess, reply) {
  return game.feedback === "wordle" ? moveRow(game, guess, reply) : el("bdi", { class: "reply" }, inWords(game, reply));
}

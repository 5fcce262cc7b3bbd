// The result that Wordle, Sutom or Nerdle gives to share: a title, and a row of squares for each guess.
// It is read as in cli/terminal/share.py, which explains the patterns. A test holds the two equal.

import { readReply } from "../rules.js";
import { capital, counted } from "../wording.js";

const [WORDLE_LENGTH, MOST_ROWS] = [5, 6];
const SQUARE = /[⬛⬜🟨🟦🟩🟧🟪🟥🟡]|:\w{1,16}_(?:square|circle):/gu;
const SCORED = String.raw`\W{1,3}(?:\d[\d\W]{0,12}?)??(?<score>[1-6x-])/6`;
const UNSCORED = String.raw`\s#?(?:\d\W?)?\d{1,3}(?= ?\\?\*?\s*(?:$|${SQUARE.source}))`;
const TITLE = new RegExp(
  String.raw`(?<bold>\*{0,3})#?(?<name>wordle|scoredle|sutom|(?:(?:micro|mini|midi|maxi) )?nerdle(?:game)?)` +
    String.raw`(?:${SCORED}|${UNSCORED})(?<stars> ?(?:\\?\*){1,4})?(?: \d[\dh]*(?::\d\d){1,2})?`,
  "imu",
);
const UNSEEN = /[\ufe0e\ufe0f\u200b\ufeff]/g;
const LINK = /(?:https?:\/\/|www\.|#)\S+|\S+\.(?:com|fr)\b\S*/gi;
const SPOILER = /\\?>!|!</g;
const COUNT = /(?<![\p{L}_])[([]?\b\d[\d,.']*\b(?: left\b| remaining\b)?[)\]]?/gu;

const squaresIn = (text) => text.match(SQUARE) ?? [];

/** Whether a text has a share's title, or more squares than one reply has. */
export const holdsShare = (game, text) => TITLE.test(text) || squaresIn(text).length >= 2 * game.length;

/** The share in a text as `{rows, won, hard}`, or null if it has none. Throws if its rows are not what its title promises. */
export function readShare(game, text) {
  const [title, squares] = [TITLE.exec(text)?.groups, squaresIn(text)];
  if (!title && squares.length === 0) return null;
  const length = /^(wordle|scoredle)$/i.test(title?.name) ? WORDLE_LENGTH : game.length;
  if (game.feedback !== "wordle" || length !== game.length) {
    throw new Error(`That is a shared result of ${capital(title?.name.toLowerCase() ?? "wordle")}, and this is another game.`);
  }
  if (squares.length === 0 || squares.length % length) throw new Error(`A share of this game needs its rows, of ${length} squares each. Paste all of it.`);
  // Only all the rows together say what blue means.
  const marks = readReply({ feedback: "wordle", finish: "identify", length: squares.length }, squares.join(""));
  if (!marks) throw new Error("The share mixes the colours of two games.");
  const rows = marks.match(new RegExp(`.{${length}}`, "g"));
  const won = /^2+$/.test(rows.at(-1));
  const saysWon = /\d/.test(title?.score);
  if (title?.score && (won !== saysWon || rows.length !== (saysWon ? Number(title.score) : MOST_ROWS))) {
    throw new Error(`The share says ${title.score}/6, but has ${counted(rows.length, "row")}, ending ${won ? "in" : "without"} a win. Paste all of it.`);
  }
  const stars = title?.stars?.match(/\*/g).length ?? 0;
  return { rows, won, hard: stars > 0 && stars !== title.bold.length };
}

/** What is left of a text without a share's title, squares, links, spoiler marks and counts. */
export function wordsAround(game, text) {
  const counts = /\d/.test(game.symbols.join("")) ? [] : [COUNT]; // In Nerdle, the numbers belong to the guesses.
  return [TITLE, SQUARE, LINK, UNSEEN, SPOILER, ...counts].reduce((rest, part) => rest.replace(part, " "), text).match(/[^\s,|]+/g) ?? [];
}

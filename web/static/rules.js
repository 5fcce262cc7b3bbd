// The feedback rules, the forms of a typed reply, and the folding of typed words. Tests hold them equal to those in player/.

import { joinSyllables, spell } from "./letters.js";
import { READERS } from "./reply-forms.js";

// A rule takes the letters of two words, as lists or as strings. A move scores every word, so these are plain loops.

function inPlace(guess, secret) {
  let count = 0;
  for (let place = 0; place < guess.length; place += 1) if (guess[place] === secret[place]) count += 1;
  return count;
}

/** Whether the secret has a copy of the letter at this place of the guess, once the earlier ones have taken theirs. */
function hasCopy(guess, secret, place, skipsGreens) {
  let spare = 0;
  for (let other = 0; other < guess.length; other += 1) {
    if (skipsGreens && guess[other] === secret[other]) continue;
    if (secret[other] === guess[place]) spare += 1;
    if (other < place && guess[other] === guess[place]) spare -= 1;
  }
  return spare > 0;
}

function shared(guess, secret) {
  let count = 0;
  for (let place = 0; place < guess.length; place += 1) if (hasCopy(guess, secret, place, false)) count += 1;
  return count;
}

const RULES = {
  wordle(guess, secret) {
    let marks = "";
    for (let place = 0; place < guess.length; place += 1) {
      marks += guess[place] === secret[place] ? "2" : hasCopy(guess, secret, place, true) ? "1" : "0";
    }
    return marks;
  },
  matches: (guess, secret) => String(inPlace(guess, secret)),
  jotto: (guess, secret) => String(shared(guess, secret)),
  pegs: (guess, secret) => `${inPlace(guess, secret)},${shared(guess, secret) - inPlace(guess, secret)}`,
};

/** Whether guesses are words whose letters the rule scores. In other games guesses and replies are any text. */
export const isSpelt = (game) => Object.hasOwn(RULES, game.feedback);

/** A cell of a table may say "win" too. */
export const isWin = (game, heard) => heard === "win" && game.finish !== "identify";

/** Most words need no splitting, as each of their letters is one unit of the string. */
function lettersOf(game, word) {
  const isPlain = game.letters === "points" && word.length === game.length && !game.tiles?.length;
  return isPlain ? word : spell(game, word);
}

/** What the player hears: the written reply, or "win" if the guess ends the game. */
export function reply(game, guess, secret) {
  if (guess === secret && game.finish === "guess") return "win";
  return RULES[game.feedback](lettersOf(game, guess), lettersOf(game, secret));
}

/** Whether a reply shows by itself that the guess was the secret. In Jotto an anagram gets the same count. */
export function showsSecret(game, heard) {
  if (isWin(game, heard)) return true;
  if (!isSpelt(game) || game.feedback === "jotto") return false;
  return heard === fullReply(game);
}

/** What a built-in rule replies to the secret itself. */
export function fullReply(game) {
  const word = Array(game.length).fill("a");
  return RULES[game.feedback](word, word);
}

/** Pasted emoji bring some signs that cannot be seen. */
export const visible = (text) => text.replace(/[\ufe0e\ufe0f\u200b\ufeff]/g, "");

/** A typed or pasted reply to a built-in rule, as `{written}` in the form of `reply`. If it is none, there may be a `cause`. */
export function parseReply(game, text) {
  const typed = visible(text.normalize("NFKC")).trim().toLowerCase();
  if (typed === "win") return { written: game.finish === "guess" ? typed : fullReply(game) };
  const parsed = READERS[game.feedback](typed, game.length);
  return game.finish === "guess" && showsSecret(game, parsed.written) ? { written: "win" } : parsed;
}

/** The written reply, or null if the text is none. */
export const readReply = (game, text) => parseReply(game, text).written ?? null;

const SPECIAL_LETTERS = {
  tr: { I: "ı" },
  az: { I: "ı" },
  el: { ς: "σ" },
  he: { "\u05da": "\u05db", "\u05dd": "\u05de", "\u05df": "\u05e0", "\u05e3": "\u05e4", "\u05e5": "\u05e6" },
};

// What the second edition of the folding adds. Katakana stand 96 code points after their hiragana.
const KATAKANA = [...Array.from({ length: 0x30f7 - 0x30a1 }, (_, offset) => 0x30a1 + offset), 0x30fd, 0x30fe];
const MORE_SPECIAL_LETTERS = {
  ja: Object.fromEntries(KATAKANA.map((code) => [String.fromCharCode(code), String.fromCharCode(code - 96)])),
  ca: { ŀ: "l·", Ŀ: "l·" },
};

/** Whether a mark has a combining class. Normalising moves those, and no others, past one of these two. */
function combines(mark) {
  return [`${mark}\u0334`, `\u0345${mark}`].some((pair) => pair.normalize("NFD") !== pair);
}

function withoutAccents(letter, own) {
  const parts = [...letter.normalize("NFD")];
  return parts.filter((part) => !combines(part) || own.includes((parts[0] + part).normalize("NFC"))).join("");
}

/** A typed word as the game's lists hold it. `own_letters` and `keeps_marks` are what its language spares. */
export function fold(game, text) {
  const special = (game.folding > 1 && MORE_SPECIAL_LETTERS[game.language]) || (SPECIAL_LETTERS[game.language] ?? {});
  const isJapanese = special === MORE_SPECIAL_LETTERS.ja;
  const wide = isJapanese ? text.replace(/[\uff66-\uff9f]+/g, (narrow) => narrow.normalize("NFKC")) : text;
  let letters = [...wide.normalize("NFC")].map((letter) => special[letter] ?? [...letter.toLowerCase()][0]);
  if (game.fold_accents && !game.keeps_marks) letters = letters.map((letter) => withoutAccents(letter, game.own_letters ?? ""));
  const word = letters.join("").normalize("NFC");
  return game.letters === "jamo" ? joinSyllables(word) : word;
}

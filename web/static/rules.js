// The feedback rules and the folding of typed words. Tests hold them equal to those in player/.

function inPlace(guess, secret) {
  return guess.filter((letter, place) => letter === secret[place]).length;
}

/** Removes one copy of a letter, and says whether there was one. */
function take(letters, letter) {
  const place = letters.indexOf(letter);
  if (place >= 0) letters.splice(place, 1);
  return place >= 0;
}

function shared(guess, secret) {
  const unmatched = [...secret];
  return guess.filter((letter) => take(unmatched, letter)).length;
}

const RULES = {
  wordle(guess, secret) {
    const unmatched = secret.filter((letter, place) => letter !== guess[place]);
    return guess.map((letter, place) => (letter === secret[place] ? 2 : take(unmatched, letter) ? 1 : 0)).join("");
  },
  matches: (guess, secret) => String(inPlace(guess, secret)),
  jotto: (guess, secret) => String(shared(guess, secret)),
  pegs: (guess, secret) => `${inPlace(guess, secret)},${shared(guess, secret) - inPlace(guess, secret)}`,
};

/** What the player hears: the written reply, or "win" if the guess ends the game. */
export function reply(game, guess, secret) {
  if (guess === secret && game.finish === "guess") return "win";
  return RULES[game.feedback]([...guess], [...secret]);
}

/** Whether a reply shows by itself that the guess was the secret. In Jotto an anagram gets the same count. */
export function showsSecret(game, heard) {
  const word = Array(game.length).fill("a");
  return heard === "win" || (game.feedback !== "jotto" && heard === RULES[game.feedback](word, word));
}

const SPECIAL_LETTERS = {
  tr: { I: "ı" },
  az: { I: "ı" },
  el: { ς: "σ" },
  he: { "\u05da": "\u05db", "\u05dd": "\u05de", "\u05df": "\u05e0", "\u05e3": "\u05e4", "\u05e5": "\u05e6" },
};

/** Whether a mark has a combining class. Normalising moves those, and no others, past one of these two. */
function combines(mark) {
  return [`${mark}\u0334`, `\u0345${mark}`].some((pair) => pair.normalize("NFD") !== pair);
}

/** A typed word as the game's lists hold it. */
export function fold(game, text) {
  const special = SPECIAL_LETTERS[game.language] ?? {};
  let letters = [...text.normalize("NFC")].map((letter) => special[letter] ?? [...letter.toLowerCase()][0]);
  if (game.fold_accents) letters = [...letters.join("").normalize("NFD")].filter((part) => !combines(part));
  return letters.join("").normalize("NFC");
}

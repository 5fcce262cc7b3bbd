// Takes a whole game at once, with no search between its rows: the words and a tap for each colour, or a shared result.

import { el, show } from "../dom.js";
import { spell } from "../letters.js";
import { replyPad } from "../reply-pads.js";
import { fold, isSpelt, readReply, reply as scored } from "../rules.js";
import { counted, isolated } from "../wording.js";
import { getOnce, post } from "./api.js";
import { inHardMode } from "./habits.js";
import { announce, button, errorLine, guarded, note, wordAttributes } from "./parts.js";
import { holdsShare, readShare, wordsAround } from "./share.js";

const isWhole = (game, word) => spell(game, fold(game, word)).length === game.length;

/** Whether a text that was pasted, or typed as one guess, is a whole game. */
export function holdsGame(game, text) {
  if (!isSpelt(game)) return false;
  const words = wordsAround(game, text);
  return holdsShare(game, text) || (words.length > 1 && words.every((word) => isWhole(game, word)));
}

/** A word with a reply to tap. `held` keeps the reply's values while the words are retyped. */
function tappedRow(game, word, held) {
  const filled = () => Array.from({ length: pad.size }, (_, place) => held.values[place] ?? 0);
  const pad = replyPad(game, fold(game, word), (change) => pad.draw((held.values = change(filled())), null));
  pad.draw(pad.instant ? held.values : filled(), null);
  return { pad, reply: () => (pad.instant && held.values.length === 0 ? null : pad.write(filled())) };
}

/** After a lost game, one more word may give the secret. */
function checkShare(game, share, words) {
  const count = share.rows.length;
  if (words.length < count || words.length > count + !share.won) {
    throw new Error(`The share has ${counted(count, "row")} and each needs its word, but ${counted(words.length, "word is", "words are")} given.`);
  }
  if (!share.won && words.length === count) return;
  const row = share.rows.findIndex((marks, at) => readReply(game, marks) !== scored(game, words[at], words.at(-1)));
  if (row >= 0) throw new Error(`${isolated(words[row])} does not get the colours of row ${row + 1} when the secret is ${isolated(words.at(-1))}. Check the words.`);
}

/** The fold's `element`, and `open(text)`, which starts it with a text. */
export function joinPanel({ game, moves, go }) {
  const input = el("textarea", { ...wordAttributes, rows: 2, "aria-label": "The words played, or a shared result", oninput: draw });
  const [list, hint, problem] = [el("ol", { class: "joined" }), note(), errorLine()];
  const held = [];
  let pasted = null; // the share, once it has been taken out of the text
  let rows = [];

  const typedWords = () => wordsAround(game, input.value);

  function draw() {
    problem.textContent = "";
    try {
      const share = readShare(game, input.value);
      // A share fills a phone's screen, so its rows are shown as tiles and the box is left for its words.
      if (share && holdsShare(game, input.value)) [pasted, input.value] = [share, typedWords().map((word) => `${word} `).join("")];
    } catch (error) {
      problem.textContent = error.message;
    }
    const words = typedWords();
    const count = pasted?.rows.length ?? words.length;
    rows = Array.from({ length: count }, (_, row) => {
      const word = words[row] && isWhole(game, words[row]) ? words[row] : null;
      if (!word && !pasted) return null;
      const reply = pasted ? { values: [...pasted.rows[row]].map(Number) } : (held[row] ??= { values: [] });
      return tappedRow(game, word ?? "?".repeat(game.length), reply);
    });
    show(list, rows.map((row) => row && el("li", { inert: Boolean(pasted) }, row.pad.controls)));
    hint.textContent = pasted ? "A shared result holds no words. Type the word of each row." : count > 0 ? "Now tap each row to match its reply." : "";
  }

  async function submit() {
    const share = pasted ?? readShare(game, input.value);
    const words = [];
    for (const guess of typedWords()) words.push((await post("guess", { game: game.id, moves: [], guess })).guess);
    if (share) checkShare(game, share, words);
    if (words.length === 0) throw new Error("Type the words that you have played.");
    const replies = share?.rows ?? rows.map((row) => row.reply());
    if (replies.includes(null)) throw new Error(`Tap the reply of row ${replies.indexOf(null) + 1}.`);
    const joined = replies.map((reply, row) => [words[row], readReply(game, reply)]);
    const wonAt = joined.findIndex(([, reply]) => reply === "win");
    if (wonAt >= 0 && wonAt < joined.length - 1) throw new Error(`Row ${wonAt + 1} is a win, so no word can follow it.`);
    const id = share?.hard ? inHardMode(game.id, (await getOnce("games")).games) : game.id;
    // A share was played by the rules, so a word that the mode forbids is not the one that was played.
    if (share) await post("guess", { game: id, moves: joined.slice(0, -1), guess: joined.at(-1)[0] });
    await go({ game: id, moves: joined, pending: null, own: false });
    if (id !== game.id) announce("The share's * marks hard mode, so the game is graded by its rules.");
  }

  function start(text) {
    [pasted, held.length, input.value] = [null, 0, text];
    draw();
  }

  function open(text) {
    element.open = true;
    start(text);
    if (pasted && typedWords().length < pasted.rows.length) input.focus();
    element.scrollIntoView({ block: "nearest" });
  }

  function cancel() {
    start("");
    element.open = false;
  }

  const isColours = game.feedback === "wordle";
  input.placeholder = `the words that you played${isColours ? ", or a shared result" : ""}`;
  const title = moves.length === 0 ? "Already playing? Enter your rows" : "Enter another game";
  const onclick = () => element.open || requestAnimationFrame(() => input.focus());
  const element = el(
    "details",
    { class: "fold join" },
    el("summary", { onclick }, title),
    el("div", { class: "stack" }, input, hint, list, problem, el("div", { class: "row" }, button("Use these rows", guarded(problem, submit), { class: "primary" }), button("Cancel", cancel))),
  );
  return { element, open };
}

// What a game on several boards asks for: one reply at a time, and before a row's first, which guess was played.

import { el } from "../dom.js";
import { replyEntry } from "../reply-entry.js";
import { reply as scored } from "../rules.js";
import { counted, percent } from "../wording.js";
import { missing, MISSING, severalReplies, withReply } from "./boards-rows.js";
import { noteFirstGuess, openingButton, openingWord } from "./opening.js";
import { guessBox, passOnReply } from "./own-guess.js";
import { button, errorLine, guarded, note } from "./parts.js";
import { legal } from "./turn.js";

/** The entry for one board's reply in one row. It stays in view while the boards scroll behind it. */
export function replyDock({ game, position, record }, rows, place, { box, onCancel, onMove }) {
  const [guess, replies] = rows[place.row];
  const old = replies[place.board] === MISSING ? undefined : replies[place.board];

  function onReply(reply) {
    if (reply === old) return onCancel();
    if (!old) box?.check(guess);
    return record(withReply(rows, place, reply), place);
  }

  function onSeveral(text) {
    const given = severalReplies(game, text);
    if (!given) return null;
    const open = missing(rows).filter(({ row }) => row === place.row);
    return () => {
      if (given.length !== open.length) throw new Error(`That is ${counted(given.length, "reply", "replies")}, but this row needs ${open.length}.`);
      box?.check(guess);
      return record(open.reduce((changed, each, at) => withReply(changed, each, given[at]), rows));
    };
  }

  function onkeydown(event) {
    const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    onMove(...step);
  }

  // A slash is part of a reply such as 3/7.
  const sendKeys = { wordle: "/ ", matches: " " }[game.feedback] ?? "/";
  const entry = replyEntry(game, guess, { reply: old, onReply, onSeveral, sendKeys, onWord: old ? undefined : box?.type, onCancel: old ? onCancel : undefined });
  entry.dataset.focus = "";
  // With one candidate left the reply is nearly always that word's, so it takes one tap.
  const { candidates: [word], remaining } = position.boards[place.board];
  if (!old && remaining === 1 && word !== guess) offerAsIf(entry, word, scored(game, guess, word));
  const cap = place.row < position.max_guesses ? ` of ${position.max_guesses}` : "";
  const title = old ? `Change row ${place.row + 1}` : `Guess ${place.row + 1}${cap}`;
  return el("div", { class: "dock", onkeydown }, el("h2", {}, title, " ", el("span", { class: "badge" }, `Board ${place.board + 1}`)), entry);
}

function offerAsIf(entry, word, detail) {
  const send = () => entry.dispatchEvent(new CustomEvent("entered", { detail }));
  entry.querySelector(".actions").append(button(["As if ", el("bdi", { class: "word" }, word)], send, { title: `The reply that ${word} gives` }));
}

/** The box for a guess of the player's own. `onChange` gets `{guess, own, picked}`, and `onLeave` nothing. */
export function guessChooser(play, onChange, onLeave) {
  const problem = errorLine();
  const box = guessBox("Use mine", (text) => submit(text), onLeave);

  function change(guess, picked = false) {
    const own = guess !== play.position.advice.guess;
    box.clear();
    problem.textContent = "";
    noteFirstGuess(play, own ? guess : null);
    play.step({ pending: guess, own });
    onChange({ guess, own, picked });
  }

  const adopt = async (word) => change(await legal(play, word), true);
  const choose = guarded(problem, adopt);
  const submit = guarded(problem, (text) => adopt(text).catch((error) => passOnReply(play.game, box, error, severalReplies)));

  /** Where the waiting guess comes from, and what it promises. */
  function origin({ guess, own, picked = own, refusal }) {
    const { advice } = play.position;
    const source = guess === openingWord(play) ? "Your opening. " : own ? "Your own guess. " : "An earlier search suggested this. ";
    return [
      refusal && el("p", { class: "notice" }, `Your word cannot be played here. ${refusal}`),
      guess === advice.guess ? promise(play.position) : note(source, button(`${own ? "Back to" : "Take"} ${advice.guess}`, () => change(advice.guess), { class: "quiet" })),
      picked && openingButton(play, guess, () => onChange({ guess, own, picked })),
    ];
  }

  return { box, choose, origin, element: el("div", { class: "stack" }, problem, box.element) };
}

/** The figures are exact only where every outcome has been worked out. */
export function promise(position) {
  const { expected, guaranteed, proven } = position.advice;
  const exact = guaranteed !== null;
  const figures = exact ? `From here ${expected.toFixed(2)} guesses expected, ${guaranteed} at most; ` : expected !== null && `From here about ${expected.toFixed(1)} guesses expected; `;
  const proof = proven ? "proven optimal, if the secrets are among the candidates." : `${figures ? "a" : "A"} good guess, not proven the best.`;
  const warning = capWarning(position, exact);
  return el("p", { class: "muted promise" }, figures, proof, warning && el("strong", {}, " ", warning));
}

function capWarning({ advice, moves, max_guesses: cap }, exact) {
  if (moves.length >= cap) return `The cap of ${cap} is used up, but the game can go on.`;
  if (advice.within_cap || !(exact || advice.cap_ruled_out)) return null;
  const chance = advice.chance === null ? "" : `; the chance to keep it is ${exact ? "" : "about "}${percent(advice.chance)}`;
  return `The cap of ${cap} can no longer be promised${chance}.`;
}

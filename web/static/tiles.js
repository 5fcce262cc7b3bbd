// Moves as tiles, and the controls that take a reply. `game` is {feedback, finish, length}.
// A mark has a colour, a shape, a sign and a spoken name, so colour is never needed to read it.

import { el } from "./dom.js";
import "./double-taps.js";

const MARKS = ["absent", "elsewhere", "right place"];
const MARK_KEYS = { 0: 0, b: 0, 1: 1, y: 1, 2: 2, g: 2 };

const upTo = (last) => Array.from({ length: last + 1 }, (_, number) => number);
const tileClass = (letter) => (/^[a-z]$/.test(letter) ? "tile latin" : "tile");
const plain = (event) => !(event.ctrlKey || event.metaKey || event.altKey);

function inWords(game, reply) {
  if (reply === "win") return "correct";
  if (game.feedback === "matches") return `${reply} in place`;
  if (game.feedback === "jotto") return `${reply} shared`;
  const [right, wrong] = reply.split(",");
  return `${right} in place, ${wrong} elsewhere`;
}

function tiles(letters) {
  return el("span", { class: "tiles", "data-repeats": letters[0].tagName === "BUTTON" }, letters);
}

/** A played move. Without a reply it is the bare guess. */
export function moveRow(game, guess, reply) {
  const letters = [...guess];
  const markAt = (place) => (reply === "win" ? 2 : reply && game.feedback === "wordle" ? reply[place] : null);
  const said = reply && game.feedback !== "wordle" ? inWords(game, reply) : null;
  const spoken = said ?? letters.map((letter, place) => `${letter} ${MARKS[markAt(place)]}`).join(", ");
  return el(
    "span",
    { class: "move", role: "img", "aria-label": reply ? `${guess}: ${spoken}` : guess, "data-guess": guess, "data-reply": reply },
    tiles(letters.map((letter, place) => el("span", { class: tileClass(letter), "data-mark": markAt(place) }, letter))),
    said && el("span", { class: "reply" }, said),
  );
}

/** A reply alone, for a list of replies to one guess. */
export function replyLabel(game, guess, reply) {
  return game.feedback === "wordle" ? moveRow(game, guess, reply) : el("span", { class: "reply" }, inWords(game, reply));
}

function legend() {
  return el(
    "p",
    { class: "legend muted" },
    [2, 1, 0].map((mark) => el("span", {}, el("span", { class: "swatch", "data-mark": mark, "aria-hidden": true }), MARKS[mark])),
  );
}

function colourPicker(game, guess, send) {
  const letters = [...guess];
  const marks = letters.map(() => 0);
  let cursor = 0;
  const buttons = letters.map((letter, place) =>
    el("button", { type: "button", class: tileClass(letter), onclick: () => mark(place, (marks[place] + 1) % 3) }, letter),
  );
  function mark(place, value) {
    marks[place] = value;
    buttons[place].dataset.mark = value;
    buttons[place].setAttribute("aria-label", `Letter ${place + 1}, ${letters[place]}: ${MARKS[value]}`);
  }
  function moveCursor(place) {
    cursor = place;
    buttons.forEach((button, other) => button.classList.toggle("typed", other === cursor - 1));
  }
  letters.forEach((_, place) => mark(place, 0));
  return {
    controls: [tiles(buttons), legend()],
    help: "Tap each tile to match the reply, or type b, y and g, then Enter.",
    submit: () => send(marks.join(""), marks.every((value) => value === 2)),
    key(key) {
      if (key === "backspace" && cursor > 0) {
        moveCursor(cursor - 1);
        mark(cursor, 0);
      } else if (Object.hasOwn(MARK_KEYS, key)) {
        if (cursor === letters.length) moveCursor(0);
        mark(cursor, MARK_KEYS[key]);
        moveCursor(cursor + 1);
      } else return false;
      return true;
    },
  };
}

function numberRow(label, last, onPick) {
  const buttons = upTo(last).map((number) => el("button", { type: "button", onclick: () => onPick(number) }, String(number)));
  const group = el("div", { class: "numbers", role: "group", "aria-label": label }, el("span", { class: "muted" }, label), buttons);
  return { buttons, group };
}

/** The number that a key stands for. With ten letters or more, "1" could be the start of "12". */
function typedNumber(game, key) {
  return /^\d$/.test(key) && game.length < 10 && Number(key) <= game.length ? Number(key) : null;
}

function countPicker(game, guess, send) {
  // In Jotto the full count is an anagram, and no win.
  const pick = (count) => send(String(count), game.feedback === "matches" && count === game.length);
  const label = game.feedback === "jotto" ? "Letters shared with the secret" : "Letters in the right place";
  return {
    controls: [moveRow(game, guess), numberRow(label, game.length, pick).group],
    help: game.length < 10 ? "Tap or type the number." : "Choose the number.",
    key(key) {
      const number = typedNumber(game, key);
      if (number !== null) pick(number);
      return number !== null;
    },
  };
}

function pegPicker(game, guess, send) {
  const counts = [0, 0];
  let cursor = 0;
  const rows = ["Right place", "Wrong place"].map((label, row) => numberRow(label, game.length, (number) => pick(row, number)));
  function pick(row, number) {
    counts[row] = number;
    counts[1 - row] = Math.min(counts[1 - row], game.length - number);
    rows.forEach(({ buttons }, which) =>
      buttons.forEach((button, count) => button.setAttribute("aria-pressed", count === counts[which])),
    );
  }
  pick(0, 0);
  return {
    controls: [moveRow(game, guess), rows.map((row) => row.group)],
    help: game.length < 10 ? "Tap both numbers, or type them, then Enter." : "Choose both numbers.",
    submit: () => send(counts.join(","), counts[0] === game.length),
    key(key) {
      const number = typedNumber(game, key);
      if (number === null) return false;
      pick(cursor, number);
      cursor = 1 - cursor;
      return true;
    },
  };
}

const PICKERS = { wordle: colourPicker, matches: countPicker, jotto: countPicker, pegs: pegPicker };

/** Takes the reply to `guess`, and calls `onReply` with its written form or "win". Focus it to take keys. */
export function replyPicker(game, guess, onReply) {
  const canWin = game.finish !== "identify";
  const picker = PICKERS[game.feedback](game, guess, (reply, isSecret) => onReply(isSecret && canWin ? "win" : reply));
  function onkeydown(event) {
    if (!plain(event)) return;
    // A held key would answer the next guesses too.
    if (event.repeat && event.key !== "Tab") return event.preventDefault();
    const key = event.key.toLowerCase();
    if (key === "enter" && picker.submit && event.target === root) picker.submit();
    else if (key === "w" && canWin) onReply("win");
    else if (picker.key(key)) root.focus({ preventScroll: true });
    else return;
    event.preventDefault();
  }
  const root = el(
    "div",
    { class: "picker", role: "group", tabindex: 0, "aria-label": `Reply to ${guess}`, "data-guess": guess, onkeydown },
    picker.controls,
    el(
      "div",
      { class: "row" },
      picker.submit && el("button", { type: "button", class: "primary", onclick: picker.submit }, "Enter reply"),
      canWin && el("button", { type: "button", onclick: () => onReply("win") }, "That's it"),
    ),
    el("p", { class: "muted help" }, picker.help, canWin && " Type w for a win."),
  );
  return root;
}

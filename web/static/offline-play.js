// Plays a tree with no server: it shows each guess and follows the reply.

import { focusTurn, playedRows } from "./board.js";
import { el, show } from "./dom.js";
import { replyEntry } from "./reply-entry.js";
import { showsSecret } from "./rules.js";
import { average, pathTo } from "./tree.js";
import { wordList } from "./word-list.js";
import { counted, describeRules, guesses, isolated, number } from "./wording.js";

const RECENT_MOVES = 10;

/** The position after a reply. Throws the reason if the tree has none. */
function after(position, reply) {
  if (position.parts.has(reply)) return position.parts.get(reply);
  const cause = reply === "win" ? `“${isolated(position.guess)}” is not among the answers that fit` : "No answer in this list gives that reply";
  throw new Error(`${cause}. ${position.parent ? "Check it, and the rows above." : "Check it and try again."}`);
}

/** Where play stands once a row has another reply. Later moves stay for as long as the tree plays them. */
function corrected(path, index, reply) {
  let position = after(path[index].parent, reply);
  for (const step of path.slice(index + 1)) {
    if (position.guess !== step.parent.guess || !position.parts.has(step.reply)) break;
    position = position.parts.get(step.reply);
  }
  return position;
}

/**
 * Gives `{element, focus}`. Play begins at `position`, and Undo goes back through the positions of `past`.
 * `onMove` is given both as they change, and `onExplore` a position.
 */
export function play(tree, { position, past }, onMove, onExplore) {
  const { root } = tree;
  const game = { ...tree.game, symbols: [...new Set(tree.game.answers.join(""))].sort() };
  const rows = el("div");
  const status = el("div", { role: "status", tabindex: -1 });
  const entry = el("div");
  const remaining = el("section", { class: "card remaining" });
  const undo = el("button", { type: "button", class: "undo", onclick: () => arrive(past.pop() ?? position.parent) }, "Undo");
  const reset = el("button", { type: "button", onclick: () => go(root) }, "Reset");
  const table = el(
    "section",
    { class: "card table-top" },
    el("p", { class: "muted game-name" }, describeRules(game)),
    rows,
    el("div", { class: "turn" }, status, entry),
    el("div", { class: "row controls" }, undo, reset),
  );

  function arrive(next, notice) {
    position = next;
    draw(notice);
    focusTurn(table);
    onMove({ position, past });
  }

  function go(next, notice) {
    past.push(position);
    arrive(next, notice);
  }

  function correct(index, reply) {
    const next = corrected(pathTo(position), index, reply);
    const dropped = next.depth < position.depth;
    go(next, dropped && `The tree plays on differently after row ${next.depth}, so the later rows are gone. Undo brings them back.`);
  }

  function outcome() {
    const title = `${position.reply === "win" ? "Solved" : "Identified"} in ${guesses(position.depth)}`;
    const lead = position.candidates.length > 1 ? "No guess tells these apart. The secret is one of " : "The secret is ";
    const doubt = showsSecret(game, position.reply) ? "" : ", if your word is on the list";
    return [el("h2", {}, title), el("p", {}, lead, el("b", { class: "word", dir: "auto" }, position.candidates.join(", ")), doubt, ".")];
  }

  function outlook() {
    const expected = (average(position) - position.depth).toFixed(2);
    const figures = `From here ${expected} guesses expected, ${number(position.worst - position.depth)} at most, if your word is on the list.`;
    return [
      el("h2", {}, `Guess ${position.depth + 1}: `, el("bdi", {}, position.guess)),
      el("p", { class: "muted" }, position === root && "Think of a secret, or play this in your game. ", figures),
    ];
  }

  function draw(notice) {
    const moves = pathTo(position).map((step) => [step.parent.guess, step.reply]);
    const over = position.guess === null;
    const drawRows = (from) =>
      show(
        rows,
        from > 0 && el("button", { type: "button", class: "more", onclick: () => drawRows(0) }, counted(from, "earlier move")),
        playedRows(game, moves, correct, { from }),
      );
    drawRows(Math.max(moves.length - RECENT_MOVES, 0));
    show(status, notice && el("p", { class: "notice" }, notice), over ? outcome() : outlook());
    show(entry, !over && replyEntry(game, position.guess, { onReply: (reply) => go(after(position, reply)) }));
    status.toggleAttribute("data-focus", over);
    entry.firstChild?.toggleAttribute("data-focus", true);
    show(
      remaining,
      el("h2", {}, `${counted(position.candidates.length, "answer")} left`),
      wordList(position.candidates, 40),
      el("button", { type: "button", class: "more", onclick: () => onExplore(position) }, "Explore from here"),
    );
    reset.disabled = position === root;
    undo.disabled = position === root && past.length === 0;
  }

  draw();
  return { element: el("div", { class: "offline-play" }, table, remaining), focus: () => focusTurn(table) };
}

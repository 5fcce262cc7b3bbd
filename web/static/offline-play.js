// Plays a tree with no server: it shows each guess and follows the reply.

import { focusTurn, playedRows } from "./board.js";
import { el, show } from "./dom.js";
import { replyEntry } from "./reply-entry.js";
import { isSpelt, isWin, showsSecret } from "./rules.js";
import { average, choicesAt, pathTo } from "./tree.js";
import { andTheRest, candidateList, fitToShow } from "./word-list.js";
import { answers, capital, counted, describeRules, endTitle, guesses, isolated, number, percent, terms } from "./wording.js";

const RECENT_MOVES = 10;

/** The position after a reply. Throws the reason if the tree has none. */
function after(game, position, reply) {
  if (position.parts.has(reply)) return position.parts.get(reply);
  const none = game.feedback === "table" ? "No secret that is left gives that reply" : "No answer in this list gives that reply";
  const cause = isWin(game, reply) ? `“${isolated(position.guess)}” is not among the answers that fit` : none;
  throw new Error(`${cause}. ${position.parent ? "Check it, and the rows above." : "Check it and try again."}`);
}

/** Where play stands once a row has another reply. Later moves stay for as long as the tree plays them. */
function corrected(game, path, index, reply) {
  let position = after(game, path[index].parent, reply);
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
  const { root, game } = tree;
  const said = terms(game);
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
    game.feedback === "custom" && el("p", { class: "muted" }, "The rule is not in this file, so only the tree's own replies are offered."),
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
    const next = corrected(game, pathTo(position), index, reply);
    const dropped = next.depth < position.depth;
    go(next, dropped && `The tree plays on differently after row ${next.depth}, so the later rows are gone. Undo brings them back.`);
  }

  function outcome() {
    const lead = position.candidates.length > 1 ? `No ${said.guess} tells these apart. The secret is one of ` : "The secret is ";
    const doubt = showsSecret(game, position.reply) ? "" : `, ${said.ifListed}`;
    const late = game.max_guesses && position.depth > game.max_guesses ? ` That is past the cap of ${game.max_guesses}.` : "";
    const found = el("b", { class: "word", dir: "auto" }, andTheRest(fitToShow(game, position.candidates), position.candidates.length).join(", "));
    return [el("h2", {}, endTitle(game, position.depth)), el("p", {}, lead, found, doubt, ".", late)];
  }

  function outlook() {
    const expected = (average(position) - position.depth).toFixed(2);
    const figures = `From here ${expected} ${said.guesses} expected, ${number(position.worst - position.depth)} at most, ${said.ifListed}.`;
    return [
      el("h2", {}, `${capital(said.guess)} ${position.depth + 1}`, isSpelt(game) && [": ", el("bdi", {}, position.guess)]),
      el("p", { class: "muted" }, position === root && "Think of a secret, or play this in your game. ", figures, game.objective === "wins" && chance()),
    ];
  }

  function chance() {
    if (position.depth >= game.max_guesses) return ` The cap of ${game.max_guesses} is used up, but the game can go on.`;
    return ` The chance to finish within ${guesses(game, game.max_guesses)} in all is ${percent(position.wins / position.weight)}.`;
  }

  function draw(notice) {
    const path = pathTo(position);
    const moves = path.map((step) => [step.parent.guess, step.reply]);
    const over = position.guess === null;
    const drawRows = (from) =>
      show(
        rows,
        from > 0 && el("button", { type: "button", class: "more", onclick: () => drawRows(0) }, counted(from, "earlier move")),
        playedRows(game, moves, correct, { from, choicesAt: (index) => choicesAt(tree, path[index].parent) }),
      );
    drawRows(Math.max(moves.length - RECENT_MOVES, 0));
    show(status, notice && el("p", { class: "notice" }, notice), over ? outcome() : outlook());
    const onReply = (reply) => go(after(game, position, reply));
    show(entry, !over && replyEntry(game, position.guess, { choices: choicesAt(tree, position), onReply }));
    status.toggleAttribute("data-focus", over);
    entry.firstChild?.toggleAttribute("data-focus", true);
    show(
      remaining,
      el("h2", {}, `${answers(game, position.candidates.length)} left`),
      candidateList(game, position.candidates, 40),
      el("button", { type: "button", class: "more", onclick: () => onExplore(position) }, "Explore from here"),
    );
    reset.disabled = position === root;
    undo.disabled = position === root && past.length === 0;
  }

  draw();
  return { element: el("div", { class: isSpelt(game) ? "offline-play" : "offline-play free-text" }, table, remaining), focus: () => focusTurn(table) };
}

// The board, and whatever the position asks for next.

import { playedRows } from "../board.js";
import { el } from "../dom.js";
import { counted, describeRules } from "../wording.js";
import { post } from "./api.js";
import { candidatesDrawer, cluesCard, hintsDrawer } from "./help.js";
import { conflictPanel, endPanel } from "./outcomes.js";
import { button, describeResult, downloadLink, errorLine, guarded, note } from "./parts.js";
import { reviewDrawer } from "./review.js";
import { secretPanel } from "./secret-panel.js";
import { newRound, recallSecret } from "./secrets.js";
import { turnPanel, waitingGuess } from "./turn.js";

export async function playView(page) {
  const { state, game, go, undo } = page;
  const line = { game: game.id, moves: state.moves, played: state.moves.length };
  const position = await post("position", line);
  const { moves, conflict, over } = position;
  const secret = state.round ? recallSecret(state) : undefined;
  const error = errorLine();
  const play = { ...page, line, position, moves, secret, act: (action) => guarded(error, action) };
  play.restart = play.act(() => go({ moves: [], round: state.round && newRound() }));
  play.correct = (index, reply) => {
    const changed = moves.with(index, [moves[index][0], reply]);
    if (reply === "win") return go({ moves: changed.slice(0, index + 1) });
    // A word of the player's own may be in their game already, so it goes on waiting for its reply.
    return go({ moves: changed, ...(state.own && { pending: state.pending, own: true }) });
  };

  let panel;
  let side = [];
  if (conflict) {
    panel = conflictPanel(play);
  } else if (over) {
    panel = endPanel(play);
  } else if (state.round && !secret) {
    panel = secretPanel(play);
  } else {
    const turn = turnPanel(play, await waitingGuess(play));
    panel = turn.element;
    side = [cluesCard(position.clues, moves), hintsDrawer(play, turn.choose), candidatesDrawer(position, turn.choose)];
  }

  const controls = el(
    "div",
    { class: "row controls" },
    button("Undo", play.act(undo), { class: "undo", disabled: !undo }),
    button("Reset", play.restart, { disabled: !secret && moves.length === 0 }),
  );
  const board = el(
    "section",
    { class: "card stack table-top" },
    el("h2", { class: "game-name" }, game.title, game.weighted && [" ", el("span", { class: "badge" }, "weighted")]),
    playersSwitch(play),
    // With two players the page gives the replies, so there is none to mend.
    playedRows(game, moves, state.round ? null : play.correct, { suspects: conflict?.rows }),
    panel,
    error,
    controls,
  );
  return el(
    "div",
    { class: "columns" },
    board,
    el("div", { class: "stack" }, side, aboutCard(game)),
    over && moves.length > 0 && reviewDrawer(play),
  );
}

function playersSwitch({ state, go, act }) {
  const option = (label, two) => {
    const chosen = two === Boolean(state.round);
    const change = act(() => chosen || go({ moves: [], round: two ? newRound() : null }));
    return button(label, change, { "aria-pressed": `${chosen}` });
  };
  const attributes = { class: "switch", role: "group", "aria-label": "Players" };
  return el("div", attributes, option("One player", false), option("Two players", true));
}

function aboutCard(game) {
  return el(
    "section",
    { class: "card stack about" },
    el("h2", {}, "About this game"),
    el("p", {}, `${counted(game.answers, "answer")} · ${describeRules(game)}`),
    note(game.result ? describeResult(game) : "This game has no compiled tree, so each guess is searched for."),
    game.has_tree && el("p", {}, downloadLink(game.id)),
  );
}

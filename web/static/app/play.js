// The board, and whatever the position asks for next.

import { playedRows } from "../board.js";
import { el } from "../dom.js";
import { isSpelt, isWin } from "../rules.js";
import { answers, describeRules } from "../wording.js";
import { post } from "./api.js";
import { boardsChoice, controls, titleRow } from "./controls.js";
import { candidatesDrawer, cluesCard, hintsDrawer } from "./help.js";
import { holdsGame, joinPanel } from "./join.js";
import { conflictPanel, endPanel } from "./outcomes.js";
import { button, describeResult, downloadLink, errorLine, guarded, note } from "./parts.js";
import { reviewDrawer } from "./review.js";
import { secretPanel } from "./secret-panel.js";
import { newRound, recallSecret } from "./secrets.js";
import { avoidsSpoilers, isHidden, stepsSwitch } from "./steps.js";
import { choices, turnPanel, waitingGuess } from "./turn.js";
import { keepingMoves } from "./undo.js";

const NO_RULE = "This page has the tree but not its rule. Your own guesses, hints, two players and the review need the rule.";

export async function playView(given) {
  const page = keepingMoves(given);
  const { state, game, go } = page;
  if (state.round && !game.has_rule) throw new Error(NO_RULE);
  const line = { game: game.id, moves: state.moves, played: state.moves.length };
  const position = await post("position", line);
  const { moves, conflict, over } = position;
  const secret = state.round ? recallSecret(state) : undefined;
  const error = errorLine();
  const play = { ...page, line, position, boards: [position], moves, secret, act: (action) => guarded(error, action) };
  play.hidden = isHidden(page);
  play.discreet = avoidsSpoilers(page);
  play.restart = play.act(() => go({ moves: [], round: state.round && newRound() }));
  play.correct = (index, reply) => {
    const changed = moves.with(index, [moves[index][0], reply]);
    // Without its rule a tree cannot say where its later guesses lead after another reply.
    if (isWin(game, reply) || !game.has_rule) return go({ moves: changed.slice(0, index + 1) });
    // A word of the player's own may be in their game already, so it goes on waiting for its reply.
    return go({ moves: changed, ...(state.own && { pending: state.pending, own: true }) });
  };

  const join = isSpelt(game) && game.has_rule && !state.round && joinPanel(play);
  /** Opens a text that is a whole game, and says whether it was one. */
  play.takeGame = (text) => {
    const isGame = join && holdsGame(game, text);
    if (isGame) join.open(text);
    return isGame;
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
    const words = !play.hidden && [candidatesDrawer(play, isSpelt(game) ? turn.choose : null), game.has_rule && hintsDrawer(play, turn.choose)];
    side = [words, cluesCard(position.clues, moves)];
  }

  const choicesAt = (row) => choices(game, moves[row][0], position.choices?.[row]);
  const board = el(
    "section",
    { class: "card stack table-top", onpastedgame: (event) => play.takeGame(event.detail) && event.preventDefault() },
    titleRow(play, stepsSwitch(play)),
    // With two players the page gives the replies, so there is none to mend.
    playedRows(game, moves, state.round ? null : play.correct, { suspects: conflict?.rows, choicesAt }),
    panel,
    join && join.element,
    error,
    controls(play, Boolean(secret) || moves.length > 0),
    game.has_rule && moves.length === 0 && el("div", { class: "row setup" }, playersSwitch(play), boardsChoice(play)),
  );
  return el(
    "div",
    { class: isSpelt(game) ? "columns" : "columns free-text" },
    board,
    el("div", { class: "stack" }, side, aboutCard(game)),
    game.has_rule && reviewDrawer(play),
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
  const about = [
    el("p", {}, `${answers(game, game.answers)} · ${describeRules(game)}`),
    note(game.result ? describeResult(game) : "This game has no compiled tree, so each guess is searched for."),
    !game.has_rule && note(NO_RULE),
    game.has_tree && el("p", {}, downloadLink(game.id)),
  ];
  return el("details", { class: "card drawer about" }, el("summary", {}, "About this game"), el("div", { class: "stack" }, about));
}

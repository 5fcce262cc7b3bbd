// The Play tab for several boards. Only a whole row goes to the server, so the replies of a row are entered without a wait.

import { el, show } from "../dom.js";
import { moveRow } from "../tiles.js";
import { counted, endTitle, number } from "../wording.js";
import { post } from "./api.js";
import { boardsGrid } from "./boards-grid.js";
import { FINISHED, missing, MISSING, readRows, withReply, withRow, writeRows } from "./boards-rows.js";
import { guessChooser, promise, replyDock } from "./boards-turn.js";
import { controls, titleRow } from "./controls.js";
import { wordChips } from "./help.js";
import { describeConflict, heading } from "./outcomes.js";
import { announce, button, drawer, errorLine, guarded, note } from "./parts.js";
import { waitingGuess } from "./turn.js";

let last = {}; // the last line that the server was asked about, and its position
let refused = {}; // the rows that ask again for a refused reply, and why

async function positionOf(line) {
  const key = JSON.stringify(line);
  if (last.key !== key) last = { key, position: await post("position", line) };
  return last.position;
}

export async function boardsView(page) {
  const { state, game, go } = page;
  const count = Number(state.boards);
  if (!(Number.isInteger(count) && count >= 2 && count <= 16)) throw new Error("The number of boards must be from 2 to 16.");
  const entered = readRows(game, count, state.moves);
  const whole = entered.slice(0, missing(entered)[0]?.row);
  const moves = whole.map(([guess, replies]) => [guess, replies.map((reply) => (reply === FINISHED ? null : reply))]);
  const line = { game: game.id, boards: count, moves, played: moves.length };
  const position = await positionOf(line);
  const error = errorLine();
  const play = { ...page, line, position, moves: position.moves, act: (action) => guarded(error, action) };
  play.restart = play.act(() => go({ moves: [] }));
  play.record = (rows, place) => record(play, entered, rows, place);

  const [grid, slot, origin] = [el("div"), el("div", { class: "slot" }), el("div", { class: "stack" })];
  const isNewRow = whole.length === entered.length && position.advice !== null;
  const chooser = isNewRow ? guessChooser(play, offer, () => focus()) : null;
  let rows = entered;

  function offer(waiting) {
    rows = withRow(entered, waiting.guess, count);
    show(origin, chooser.origin(waiting));
    ask();
  }

  function focus() {
    slot.querySelector("[data-focus]").focus({ preventScroll: true });
    reveal();
  }

  /** Brings the row that is asked for out from behind the entry. */
  function reveal() {
    grid.style.setProperty("--dock", `${slot.offsetHeight}px`);
    grid.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  /** Asks for the reply at a place, by default the first that is missing. */
  function ask(place = missing(rows)[0]) {
    const onMove = (down, across) => ask(neighbour(rows, place, down, across));
    const onPick = (picked) => ask(picked);
    show(grid, boardsGrid(game, position.boards, rows, place, onPick));
    show(slot, place ? replyDock(play, rows, place, { box: chooser?.box, onCancel: () => ask(), onMove }) : outcome(play, rows));
    if (place) announce(`Board ${place.board + 1}, row ${place.row + 1}: ${rows[place.row][0]}.`);
    if (slot.isConnected) focus();
    else requestAnimationFrame(() => slot.isConnected && reveal());
  }

  if (chooser) {
    const waiting = await waitingGuess(play);
    // Another search may suggest another word, while this one has been played already.
    if (!state.pending) page.keep({ pending: waiting.guess, own: waiting.own });
    offer(waiting);
  } else {
    ask();
    if (entered.length === whole.length + 1 && entered.at(-1)[0] === position.advice?.guess) show(origin, promise(position));
  }
  if (refused.key === JSON.stringify(state.moves)) slot.querySelector(".picker .error").textContent = refused.message;

  const table = el(
    "section",
    { class: "card stack table-top several" },
    titleRow(play),
    grid,
    slot,
    origin,
    notices(position),
    chooser?.element,
    note("Tap any row of a board to change its reply, or move there with the arrow keys."),
    error,
    controls(play, entered.length > 0),
  );
  return el("div", { class: "stack" }, table, position.advice && candidatesDrawer(position, chooser?.choose));
}

/** Shows these rows. If the server refuses a reply that was given before the one at `place`, it is asked for again. */
async function record({ go, state }, entered, rows, place) {
  // A row without a reply is only an offer. A word of the player's own goes on waiting.
  const isOffer = rows.length > entered.length && rows.at(-1)[1].every((reply) => reply === MISSING || reply === FINISHED);
  try {
    await go({ moves: writeRows(isOffer ? rows.slice(0, -1) : rows), ...(isOffer && state.own && { pending: state.pending, own: true }) });
  } catch (error) {
    const [row, board] = /^(?:In r|R)ow (\d+), board (\d+)/.exec(error.message)?.slice(1).map((found) => found - 1) ?? [];
    if (row === undefined || (row === place?.row && board === place.board)) throw error;
    const moves = writeRows(withReply(rows, { row, board }, MISSING));
    refused = { key: JSON.stringify(moves), message: error.message };
    await go({ moves });
  }
}

/** The next place in a direction that has or needs a reply, or the same one at the edge. */
function neighbour(rows, place, down, across) {
  for (let row = place.row + down, board = place.board + across; rows[row]?.[1][board]; row += down, board += across) {
    if (rows[row][1][board] !== FINISHED) return { row, board };
  }
  return place;
}

const named = (numbers) => (numbers.length > 1 ? `boards ${numbers.slice(0, -1).join(", ")} and ${numbers.at(-1)}` : `board ${numbers[0]}`);

function notices({ boards, crowded }) {
  const unlisted = boards.flatMap((board, at) => (board.unlisted && !board.over && !board.conflict ? [at + 1] : []));
  return [
    unlisted.length > 0 && `No listed answer fits ${named(unlisted)}, so the candidates there are other legal guesses. Check the replies.`,
    crowded.length > 0 && `Too few words fit ${named(crowded)} for each to have its own secret. Check the replies.`,
  ].map((text) => text && el("p", { class: "notice" }, text));
}

function outcome({ game, position, restart, record, act }, rows) {
  if (position.over) {
    const title = endTitle(game, rows.length);
    announce(title);
    return el(
      "div",
      { class: "stack ending" },
      heading(title),
      el("ul", { class: "secret-words" }, position.boards.map(({ candidates }) => el("li", { class: "word", dir: "auto" }, candidates[0]))),
      rows.length > position.max_guesses && note(`That is past the cap of ${position.max_guesses}.`),
      el("div", {}, button("Play again", restart, { class: "primary" })),
    );
  }
  const title = `No word fits ${named(position.boards.flatMap(({ conflict }, board) => (conflict ? [board + 1] : [])))}`;
  announce(title);
  const mend = ({ conflict }, board) => {
    const fix = conflict?.fix;
    const change = act(() => record(withReply(rows, { row: fix.row - 1, board }, fix.reply)));
    return [
      conflict && el("p", { class: "notice" }, el("b", {}, `Board ${board + 1}. `), describeConflict(game, conflict)),
      fix && el("div", { class: "offer" }, moveRow(game, rows[fix.row - 1][0], fix.reply)),
      fix && el("div", {}, button(`Change row ${fix.row} of board ${board + 1} to this`, change, { class: "primary" })),
    ];
  };
  return el("div", { class: "stack conflict" }, heading(title), position.boards.map(mend));
}

function candidatesDrawer({ boards }, choose) {
  const listed = ({ candidates, remaining, over }, board) =>
    over ? [] : [
      el("h3", {}, `Board ${board + 1}: ${counted(remaining, "candidate")}`),
      wordChips(candidates, choose),
      remaining > candidates.length && note(`${number(remaining - candidates.length)} not shown.`),
    ];
  return drawer("candidates", "Candidates", () => boards.flatMap(listed));
}

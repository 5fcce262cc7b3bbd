// What Undo goes back to. The boards ride in the history entry as `state.past`, so a reload keeps them.

const BOARDS_KEPT = 100;

const boardOf = ({ moves, pending, own, round, boards }) => ({ moves, pending, own, round, boards });
const sameBoard = (one, other) => JSON.stringify([one.moves, one.round, one.boards]) === JSON.stringify([other.moves, other.round, other.boards]);

/** The state after a change. A change to the board can be undone, and ends the wait for a reply. */
export function changed(state, change) {
  const next = { ...state, ...change };
  if (next.game !== state.game) return { ...next, past: [] };
  if (sameBoard(state, next)) return next;
  return { ...state, pending: null, own: false, ...change, past: [...state.past, boardOf(state)].slice(-BOARDS_KEPT) };
}

/** The state before the last move, correction or reset, or null. A link has no past, so it loses its last move. */
export function undone(state) {
  if (state.past.length > 0) return { ...state, ...state.past.at(-1), past: state.past.slice(0, -1) };
  if (state.moves.length === 0) return null;
  return { ...state, moves: state.moves.slice(0, -1), pending: null, own: false };
}

// The page's whole state, in its URL. `round` names a two-player game; its secret is in secrets.js.
// `pending` is the guess that waits for its reply, and `own` says that the player chose it.
// With `boards`, a move's reply holds one for each board, as boards-rows.js says.
// `branch` is the replies that lead to the place shown in Explore.

import { prepareHash, readHash, writeHash } from "./file-address.js";
import { HOME } from "./home.js";

const NAMES = ["game", "boards", "view", "round", "compile"];

export async function readAddress() {
  const query = HOME === "file" && !location.search ? await readHash() : new URLSearchParams(location.search);
  const replies = query.getAll("reply");
  return {
    ...Object.fromEntries(NAMES.map((name) => [name, query.get(name)])),
    boards: query.get("boards") === "1" ? null : query.get("boards"),
    moves: query.getAll("guess").map((guess, row) => [guess, replies[row] ?? ""]),
    pending: query.get("own") || query.get("next") || null,
    own: Boolean(query.get("own")),
    branch: query.getAll("branch"),
  };
}

/** Must be awaited before a state with other moves is written. */
export const prepareAddress = (state) => HOME === "file" && prepareHash(state.moves);

export const currentAddress = () => location.pathname + (HOME === "file" ? location.hash : location.search);

export function writeAddress(state) {
  const query = new URLSearchParams();
  for (const name of NAMES) if (state[name]) query.set(name, state[name]);
  for (const [guess, reply] of state.moves) {
    query.append("guess", guess);
    query.append("reply", reply);
  }
  if (state.pending) query.set(state.own ? "own" : "next", state.pending);
  for (const reply of state.branch) query.append("branch", reply);
  return location.pathname + (HOME === "file" ? writeHash(query) : `?${query}`);
}

/** The change of state that begins a game. */
export const newGame = (game) => ({ game, boards: null, view: null, round: null, compile: null, moves: [], pending: null, own: false, branch: [] });

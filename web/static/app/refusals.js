// The server refuses a move in the terminal's notation, as in 01002. The page shows replies as tiles.

import { post } from "./api.js";

const PHRASES = [
  [/^In row (\d+), .+ cannot get the reply [\d,]+:/, "Row $1 cannot get that reply:"],
  [/(as the secret it would give .+) the reply \S+, not \S+$/, "$1 another reply"],
];

/** As `post`, for a request that holds moves. */
export async function postMoves(path, body) {
  try {
    return await post(path, body);
  } catch (error) {
    error.message = PHRASES.reduce((text, [from, to]) => text.replace(from, to), error.message);
    throw error;
  }
}

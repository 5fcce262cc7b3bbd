// The player's own opening and mode, kept for each game between visits. A game and its hard mode share them.

import { recall, remember } from "./memory.js";

const HARD = "-hard";

const normalOf = (id) => (id.endsWith(HARD) ? id.slice(0, -HARD.length) : id);

export const openingOf = (id, otherwise = []) => recall(`opening.${normalOf(id)}`, otherwise);
export const keepOpening = (id, words) => remember(`opening.${normalOf(id)}`, words);
export const keepMode = (id) => remember(`hard.${normalOf(id)}`, id.endsWith(HARD));

/** A game's hard mode, if that is listed. */
export const inHardMode = (id, games) => (games.some((game) => game.id === `${id}${HARD}`) ? `${id}${HARD}` : id);

/** A listed game, in the mode that the player last chose for it. */
export const inOwnMode = (id, games) => (recall(`hard.${id}`, false) ? inHardMode(id, games) : id);

// The secrets of two-player games, in the browser's storage so that no URL gives one away.

import { recall, remember } from "./memory.js";

const ROUNDS_KEPT = 50;

const stored = () => new Map(recall("secrets", []));
const nameOf = ({ game, round }) => `${game} ${round}`;

export const newRound = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
export const recallSecret = (state) => stored().get(nameOf(state));
export const keepSecret = (state, secret) => remember("secrets", [...stored().set(nameOf(state), secret)].slice(-ROUNDS_KEPT));

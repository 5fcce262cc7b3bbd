// This browser's uploads. The server lists them only to its owner, so their ids and file names are kept here, newest first.

import { number } from "../wording.js";
import { gamePath, get, remove } from "./api.js";
import { recall, remember } from "./memory.js";
import { shownText } from "./messages.js";

const LOST = "The server has no record of this compile. It may have stopped before the compile ended. Compile the list again.";

const compilePath = (id) => `compiles/${encodeURIComponent(id)}`;

/** Each has the compile's `id`, the file's `name`, its `rules` in words, and the `state` and `game` last seen. */
export const uploads = () => recall("uploads", []);
export const addUpload = (upload) => remember("uploads", [upload, ...uploads()]);
export const fileOfGame = (game) => uploads().find((upload) => upload.game === game)?.name;

export const cancelCompile = (id) => remove(compilePath(id));

/** Takes an upload off the list, and its tree off the server. */
export async function removeUpload({ id, game }) {
  if (game) await remove(gamePath(game)).catch(unlessGone);
  remember("uploads", uploads().filter((upload) => upload.id !== id && !(game && upload.game === game)));
}

function unlessGone(error) {
  if (error.status !== 404) throw error;
}

/** Adds each tree of the server that this browser does not know, given the key that `guesstree serve` printed. */
export async function adoptUploads(key) {
  const { uploads: stored } = await get("uploads", { Authorization: `Bearer ${key}` });
  const known = new Set(uploads().flatMap(({ id, game }) => [id, game]).filter(Boolean));
  const others = stored.filter(({ compile, game }) => !known.has(compile) && !known.has(game));
  remember("uploads", [...uploads(), ...others.map(asUpload)]);
  return stored.length;
}

function asUpload({ game, compile, name, result, saved }) {
  const facts = [result && `${number(result.answers)} answers`, result?.first && `opens with ${result.first}`, new Date(saved).toLocaleString()];
  return { id: compile ?? game, name: name || "Uploaded list", rules: facts.filter(Boolean).join(" · "), state: "done", game };
}

const inPageWords = ({ shown, ...job }) => ({ ...job, error: shown.error && shownText(shown.error), notes: shown.notes.map(shownText) });

/** The server's report on a compile, with its file's name if it is this browser's. */
export async function lookUpCompile(id) {
  const job = await get(compilePath(id)).then(inPageWords, (error) => {
    if (error.status !== 404) throw error;
    const { state = "running", game, error: reason } = uploads().find((upload) => upload.id === id) ?? {};
    return state === "running" ? { state: "failed", error: LOST } : { state, game, error: reason };
  });
  const known = uploads().find((upload) => upload.id === id);
  if (known && known.state !== job.state) {
    const { state, game, error } = job;
    remember("uploads", uploads().map((upload) => (upload.id === id ? { ...upload, state, game, error } : upload)));
  }
  return { ...job, name: known?.name };
}

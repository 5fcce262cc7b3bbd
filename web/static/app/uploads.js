// This browser's uploads. The server lists none, so their ids and file names are kept here, newest first.

import { get, remove } from "./api.js";
import { recall, remember } from "./memory.js";

const UPLOADS_KEPT = 100;
const LOST = "The server has no record of this compile. It may have stopped before the compile ended. Compile the list again.";

const compilePath = (id) => `compiles/${encodeURIComponent(id)}`;

/** Each has the compile's `id`, the file's `name`, its `rules` in words, and the `state` and `game` last seen. */
export const uploads = () => recall("uploads", []);
export const addUpload = (upload) => remember("uploads", [upload, ...uploads()].slice(0, UPLOADS_KEPT));
export const forgetUpload = (id) => remember("uploads", uploads().filter((upload) => upload.id !== id));
export const fileOfGame = (game) => uploads().find((upload) => upload.game === game)?.name;

export const cancelCompile = (id) => remove(compilePath(id));

/** The server's report on a compile, with its file's name if it is this browser's. */
export async function lookUpCompile(id) {
  const job = await get(compilePath(id)).catch((error) => {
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

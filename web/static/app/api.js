// Calls to the JSON API. A failure is an Error whose message can be shown as it is,
// and whose `code` says what kind it is.

import { SILENT, watchForServer } from "./connection.js";
import { shownText } from "./messages.js";

async function call(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch {
    watchForServer();
    throw Object.assign(new Error(SILENT), { code: "silent" });
  }
  const body = await response.json().catch(() => null);
  if (response.ok) return body;
  const { code, row, board, shown = [`the server answered with status ${response.status}`] } = body ?? {};
  throw Object.assign(new Error(shownText(shown)), { status: response.status, code, row, board, field: shown[1] });
}

export const get = (path, headers) => call(path, { headers });
export const remove = (path) => call(path, { method: "DELETE" });
export const upload = (path, body) => call(path, { method: "POST", body });
export const post = (path, body) =>
  call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

const kept = new Map();

/** A GET of something that never changes, made once if it succeeds. */
export async function getOnce(path) {
  if (!kept.has(path)) kept.set(path, await get(path));
  return kept.get(path);
}

export const gamePath = (id) => `games/${encodeURIComponent(id)}`;
export const treePath = (id) => `${gamePath(id)}/tree`;

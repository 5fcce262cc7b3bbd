// Calls to the JSON API. A failure is an Error whose message can be shown as it is.

import { SILENT, watchForServer } from "./connection.js";
import { reword } from "./messages.js";

async function call(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch {
    watchForServer();
    throw new Error(SILENT);
  }
  const body = await response.json().catch(() => null);
  if (response.ok) return body;
  const { text, fields } = reword(body?.error ?? `the server answered with status ${response.status}`);
  throw Object.assign(new Error(text), { status: response.status, fields });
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

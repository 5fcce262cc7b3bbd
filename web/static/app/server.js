// Requests to `guesstree serve`.

import { SILENT, watchForServer } from "./connection.js";

/** The response to a request. A failure is an Error with the fields of the server's refusal. */
export async function request(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch {
    watchForServer();
    throw Object.assign(new Error(SILENT), { code: "silent" });
  }
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  const { code, row, board, shown = [`the server answered with status ${response.status}`] } = body ?? {};
  throw Object.assign(new Error(shown.join("")), { status: response.status, code, row, board, shown });
}

export const askServer = async (path, options) => (await request(`api/${path}`, options)).json();

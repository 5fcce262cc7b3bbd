// Whether the server answers. Once it has failed to, the page asks until it does.

const RETRY_MILLISECONDS = 1000;

export const SILENT = "The server does not answer. Is guesstree serve still running?";

/** Fires "back" when a silent server answers again. */
export const connection = new EventTarget();
let watching = false;

export async function watchForServer() {
  if (watching) return;
  watching = true;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  while (!(await fetch("api/games").catch(() => null)));
  watching = false;
  connection.dispatchEvent(new Event("back"));
}

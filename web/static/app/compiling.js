// Watching an uploaded list compile.

import { el } from "../dom.js";
import { answers, describeRules, number } from "../wording.js";
import { newGame } from "./address.js";
import { gamePath, getOnce } from "./api.js";
import { announce, button, describeResult, downloadLink, errorLine, guarded, note } from "./parts.js";
import { uploadCard } from "./upload-form.js";
import { cancelCompile, lookUpCompile } from "./uploads.js";

const POLL_MILLISECONDS = 300;
const TITLES = { running: "Compiling…", done: "Your tree is ready", failed: "The compile failed", cancelled: "Cancelled" };

export async function compileView({ state, go }) {
  const [title, body, actions] = [el("h2", { tabindex: "-1" }), el("div", { class: "stack" }), el("div", { class: "row" })];
  const [error, trouble] = [errorLine(), errorLine()];
  const view = el("div", { class: "stack" }, el("section", { class: "card stack compile" }, title, body, error, trouble, actions));
  const action = (label, run, attributes) => button(label, guarded(error, run), attributes);
  let shown;

  async function look() {
    const job = await lookUpCompile(state.compile);
    return { ...job, compiled: job.state === "done" && (await getOnce(gamePath(job.game))) };
  }

  function draw(job) {
    const notes = job.notes?.length > 0 && el("ul", { class: "muted" }, job.notes.map((text) => el("li", {}, text)));
    const content = [
      job.name && el("p", {}, el("b", {}, job.name)),
      job.state === "running" && progress(job.progress),
      job.state === "done" && [
        el("p", {}, `${answers(job.compiled, job.compiled.answers)} · ${describeRules(job.compiled)}`),
        el("p", {}, describeResult(job.compiled)),
      ],
      job.error && errorLine(job.error),
      notes,
    ];
    body.replaceChildren(...content.flat().filter(Boolean));
    if (job.state === "running") setTimeout(poll, POLL_MILLISECONDS);
    if (job.state === shown) return;
    shown = job.state;
    title.textContent = TITLES[shown];
    announce(TITLES[shown]);
    const back = action("Back to the games", () => go({ compile: null }));
    const ways = {
      running: () => [back, action("Cancel", () => cancelCompile(state.compile))],
      done: () => [action("Play it", () => go(newGame(job.game)), { class: "primary" }), downloadLink(job.game), back],
    };
    actions.replaceChildren(...(ways[shown]?.() ?? [back]));
    if (shown === "failed") view.append(uploadCard((compile) => go({ compile })));
    // While it runs no button has the focus, since a second Enter on the form would press it.
    const target = shown === "running" ? title : actions.firstChild;
    target.dataset.focus = "";
    target.focus();
  }

  async function poll() {
    if (!view.isConnected) return;
    try {
      draw(await look());
      trouble.textContent = "";
    } catch (failure) {
      if (failure.status === 404) return draw({ state: "failed", error: failure.message });
      trouble.textContent = failure.message;
      setTimeout(poll, 5 * POLL_MILLISECONDS);
    }
  }

  draw(await look());
  return view;
}

function progress(report) {
  const bar = el("progress", { "aria-label": "Progress" });
  if (!report) return [bar, note("Preparing the search.")];
  // The search ends with its work or with its time, whichever is first.
  const timeSpent = report.seconds_left === null ? 0 : report.seconds / (report.seconds + report.seconds_left);
  bar.value = Math.max(timeSpent || 0, report.units ? report.units_done / report.units : 0);
  const seconds = (value) => `${number(Math.round(value))} s`;
  const forChance = typeof report.wins_bound === "number";
  const facts = [
    ["Stage", report.stage, String],
    ["Found within the cap", report.wins, number],
    ["No tree finds more than", report.wins_bound, number],
    // A search for the best chance proves nothing of the total, and a table that is being built has no bound yet.
    ["Best total", forChance ? null : report.total, number],
    ["Lower bound", forChance ? null : report.lower_bound || null, number],
    ["Worst case", report.worst, number],
    ["Openers ruled out", report.openers ? report.openers_settled / report.openers : null, (share) => `${Math.floor(100 * share)}%`],
    ["The proof needs", report.seconds_needed ?? "no estimate yet", (needed) => (typeof needed === "number" ? `about ${duration(needed)} more` : needed)],
    ["Time so far", report.seconds, seconds],
    ["Time limit", report.time_limit, seconds],
  ].filter(([, value]) => value !== null && value !== undefined);
  return [bar, el("dl", { class: "facts" }, facts.flatMap(([name, value, write]) => [el("dt", {}, name), el("dd", {}, write(value))]))];
}

/** In the largest unit of which there are at least two. */
function duration(seconds) {
  const [unit, size] = [["days", 86400], ["h", 3600], ["min", 60]].find(([, each]) => seconds >= 2 * each) ?? ["s", 1];
  return `${number(Math.max(Math.round(seconds / size), 1))} ${unit}`;
}

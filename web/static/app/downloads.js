// Without a server, the page itself answers a link that downloads from the API.

import { el } from "../dom.js";
import { getOnce } from "./api.js";
import { hasServer } from "./home.js";

async function download(event) {
  const link = event.target.closest?.("a[download][href^='api/']");
  if (!link) return;
  event.preventDefault();
  const content = JSON.stringify(await getOnce(link.getAttribute("href").slice("api/".length)));
  el("a", { href: URL.createObjectURL(new Blob([content], { type: "application/json" })), download: link.download }).click();
}

if (!hasServer) addEventListener("click", download);

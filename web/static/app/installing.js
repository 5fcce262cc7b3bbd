// A site keeps itself for use offline, and says when a newer version is ready.

import { banner } from "./banner.js";
import { HOME } from "./home.js";
import { button } from "./parts.js";

// Browsers give service workers only to https and to the machine's own addresses.
const workers = HOME === "site" && navigator.serviceWorker;

async function install() {
  let isKept = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (isKept) banner("update", "A newer version is ready. ", button("Use it now", () => location.reload()));
    isKept = true;
    // What was loaded before the worker took over has not passed through it.
    for (const { name, initiatorType } of performance.getEntriesByType("resource")) {
      if (initiatorType === "fetch") fetch(name).catch(() => null);
    }
  });
  const registration = await workers.register("service-worker.js", { updateViaCache: "none" });
  // A page on a home screen can stay open for weeks. Offline, the look for a newer version just fails.
  const look = () => document.hidden || registration.update().catch(() => null);
  document.addEventListener("visibilitychange", look);
  look();
}

if (workers) install().catch(() => workers.controller || banner("install", "This browser did not keep the page, so it will not work offline."));

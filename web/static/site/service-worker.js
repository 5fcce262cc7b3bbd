// Keeps a site for use offline. web/site.py puts FILES before this: each file's name, with a digest of its content.
// So any change to the site changes this script, which is how a browser learns of a newer version.
// The page is kept at once, and a game when it is first opened.

const SCOPE = registration.scope;
const CACHE = `guesstree ${SCOPE}`; // Several sites can share an origin.

// With the digest in its address, a new version is stored beside the old one until it is whole.
const addressOf = (name) => `${SCOPE}${name}?v=${FILES[name]}`;
const nameOf = (address) => address.slice(SCOPE.length).replace(/[?#].*/, "") || "index.html";

async function digestOf(response) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.arrayBuffer()));
  return [...digest.slice(0, 8)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The file from the cache, or else from the network, and then into the cache. */
async function kept(name) {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(addressOf(name));
  if (stored) return stored;
  const response = await fetch(addressOf(name), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be loaded`);
  // A game of another version may not suit this page. A host may add to the page itself, so that is not checked.
  if (name.startsWith("games/") && (await digestOf(response.clone())) !== FILES[name]) {
    registration.update();
    throw new Error(`${name} is of another version`);
  }
  // Some hosts redirect index.html to its folder, and a browser refuses a redirected response as a page.
  const plain = new Response(response.body, { headers: response.headers });
  await cache.put(addressOf(name), plain.clone());
  return plain;
}

/** The games that the last version kept are kept again, so that an update takes none away. */
async function install() {
  const opened = (await (await caches.open(CACHE)).keys()).map(({ url }) => nameOf(url));
  await Promise.all(Object.keys(FILES).filter((name) => !name.startsWith("games/") || opened.includes(name)).map(kept));
  await skipWaiting();
}

async function activate() {
  const cache = await caches.open(CACHE);
  const outdated = (await cache.keys()).filter(({ url }) => url !== addressOf(nameOf(url)));
  await Promise.all(outdated.map((request) => cache.delete(request)));
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { url } = event.request;
  if (url.startsWith(SCOPE) && Object.hasOwn(FILES, nameOf(url))) event.respondWith(kept(nameOf(url)));
});

// Where the page comes from: the server, one file, or a site. A file or a site carries some of what it needs inside.

export const HOME = document.querySelector("meta[name=guesstree-home]")?.content ?? "server";
export const hasServer = HOME === "server";

const NOT_LOADED = "This game could not be loaded. Open it once while you are online, and it will work offline too.";

/** The bytes of a file that web/exported_page.py put in the page, or that lies beside a site's page. */
export async function readFile(name) {
  const carried = document.getElementById(name);
  if (carried) {
    const text = atob(carried.textContent);
    const packed = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
    return new Response(new Response(packed).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }
  const response = await fetch(name).catch(() => null);
  if (!response?.ok) throw new Error(NOT_LOADED);
  return response.arrayBuffer();
}

export const readJson = async (name) => JSON.parse(new TextDecoder().decode(await readFile(name)));

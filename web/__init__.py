"""The game in the browser: one page, from a file, a site or the server with its API."""

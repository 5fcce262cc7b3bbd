"""The reports of finished compiles, on disk, so that a compile's address outlives the server."""

from pathlib import Path

import orjson

from guesstree.player.files import write_bytes
from guesstree.web.folders import keep_newest


class Reports:
    def __init__(self, folder: Path, kept: int) -> None:
        self._folder, self._kept = folder, kept

    def add(self, compile_id: str, report: dict[str, object]) -> None:
        content = orjson.dumps(report, option=orjson.OPT_NON_STR_KEYS)
        write_bytes(self._folder / f"compile-{compile_id}.json", content)
        keep_newest(self._stored().values(), self._kept)

    def find(self, compile_id: str) -> dict[str, object] | None:
        """The id is looked up among the files that there are. A damaged report is as good as none."""
        path = self._stored().get(f"compile-{compile_id}")
        try:
            report = path and orjson.loads(path.read_bytes())
        except (OSError, orjson.JSONDecodeError):
            return None
        return report if isinstance(report, dict) and report.get("id") == compile_id else None

    def _stored(self) -> dict[str, Path]:
        return {path.stem: path for path in self._folder.glob("compile-*.json")}

"""Build the kernels' WebAssembly modules, and the JavaScript file of their records' layouts.

Run `python -m tools.wasm` after any change to a kernel, and commit what it writes. It builds only the
kernels whose source has changed.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from guesstree.compiler import advice as one_board
from guesstree.compiler.kernels.advice import state as advice
from guesstree.compiler.kernels.advice.boards import BoardsQuestion
from guesstree.compiler.kernels.boards import state as boards
from guesstree.compiler.kernels.common import thread
from guesstree.compiler.kernels.keys import state as keys
from guesstree.compiler.lang.memory import Record
from guesstree.compiler.runtime.kernel_cache import digest_of
from guesstree.compiler.runtime.machine_code import entry_of
from guesstree.compiler.search.boards import position as several
from guesstree.compiler.tables.key_table import MOST_COST, MOST_STEPS
from guesstree.player.rules.modes import Mode
from guesstree.player.work import ADVICE_WORK

FOLDER = Path(__file__).parents[1] / "web" / "static" / "kernel"
LAYOUTS = FOLDER / "layouts.js"
KERNELS = {"advice": one_board.KERNEL, "boards": several.KERNEL, "keys": one_board.KEYS_KERNEL}
CELL_BITS = {"advice": (8, 16), "boards": (8, 16), "keys": (16,)}  # A key's cells have one width.


def _offsets(record: type[Record]) -> dict[str, int]:
    return {name: 8 * index for name, (index, _) in record.fields.items()}


def _digest_line(kernel: str) -> str:
    return f"// The {kernel} modules were built from the source {digest_of(KERNELS[kernel])}.\n"


def layouts() -> str:
    """What `LAYOUTS` should hold."""
    names = "RULES", "GIVEN", "MEASURE", "UNFINISHED", "NO_TREE", "MOST_WINS", "WORK_A_SECOND"
    of_keys = "ADVICE", "ALL_PRUNING", "INFINITE", "WORK_A_SECOND"
    constants = {
        "THREAD": _offsets(thread.Thread),
        "NEEDS_ROOM": thread.NEEDS_ROOM,
        "QUESTION": _offsets(advice.Question),
        **{name: getattr(advice, name) for name in names},
        "BOARDS_QUESTION": _offsets(BoardsQuestion),
        "VERDICT": _offsets(boards.Verdict),
        "BOARDS_WORK_A_SECOND": boards.WORK_A_SECOND,
        "RESULT_UNIT": boards.RESULT_UNIT,
        "MODES": list(Mode),
        "ADVICE_WORK": ADVICE_WORK,
        "KEYS": {
            "SEARCH": _offsets(keys.Search),
            "TASK": _offsets(keys.Task),
            "MOST_COST": MOST_COST,
            "MOST_STEPS": MOST_STEPS,
            **{name: getattr(keys, name) for name in of_keys},
        },
    }
    head = "// Written by `python -m tools.wasm`. A record gives the offset of each field in bytes.\n"
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items()]
    return "".join([head, *map(_digest_line, KERNELS), *lines])


def _build(kernel: str, cell_bits: int) -> str:
    from guesstree.compiler.lang.lowering.wasm import wasm_code

    file = FOLDER / f"{kernel}-{cell_bits}.wasm"
    return f"{file.name}: {file.write_bytes(wasm_code(entry_of(KERNELS[kernel]), cell_bits)):,} bytes"


def main() -> None:
    before, text = LAYOUTS.read_text("utf-8") if LAYOUTS.exists() else "", layouts()
    stale = [kernel for kernel in KERNELS if _digest_line(kernel) not in before]
    with ProcessPoolExecutor(2) as pool:
        for build in [pool.submit(_build, kernel, bits) for kernel in stale for bits in CELL_BITS[kernel]]:
            print(build.result())
    LAYOUTS.write_bytes(text.encode())


if __name__ == "__main__":
    main()

"""A whole run of the study, from its settings to its files."""

from importlib import import_module
from pathlib import Path

from guesstree.player import InputError
from guesstree.player.files import check_writable, write_bytes
from guesstree.study.experiment import Note, plan_rounds, play_all
from guesstree.study.means import summarise
from guesstree.study.settings import Settings

FILES = ("games.csv", "means.csv", "fits.csv", "jotto-study.png")


def run_study(settings: Settings, folder: Path, note: Note) -> str:
    """Write FILES into a folder, and return the tables in Markdown. Bad input fails before any game."""
    rounds = plan_rounds(settings)
    _require_extra()
    _prepare(folder)
    if not settings.isogram_lists:
        note("Isograms are played on the whole dictionary. To follow the paper, add --isogram-lists.")

    from guesstree.study import chart, tables
    from guesstree.study.fitting import fit_models

    played = play_all(rounds, settings, note)
    series = summarise(played)
    fits = {
        key: fit_models([mean.length for mean in means], [mean.mean for mean in means])
        for key, means in series.items()
    }
    texts = (tables.games_csv(played), tables.means_csv(series), tables.fits_csv(fits))
    contents = (*(text.encode() for text in texts), chart.draw(series, fits, settings))
    for name, content in zip(FILES, contents, strict=True):
        write_bytes(folder / name, content)
        note(f"Wrote {folder / name}")
    return tables.markdown(series, fits)


def _require_extra() -> None:
    try:
        import_module("scipy")
        import_module("matplotlib")
    except ImportError as error:
        raise InputError(
            f"the study needs SciPy and Matplotlib ({error}); "
            "install the study extra, as in: pip install '.[study]'"
        ) from None


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {str(folder)!r}: {error.strerror}") from None
    for name in FILES:
        check_writable(folder / name)

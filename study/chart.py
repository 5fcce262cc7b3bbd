"""The chart: mean guesses against word length, with a panel for each group of secrets."""

import io

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from guesstree.study.fitting import Fit, Fits
from guesstree.study.means import POOLED, SAMPLES, Mean, Series
from guesstree.study.settings import STRATEGIES, Settings

PAPER_MEANS = {3: 11.5, 8: 6.0}
"""What the paper reports, roughly. These are marked on the chart, and enter no calculation."""

# Okabe and Ito's colours, which colour-blind readers can tell apart, and a shape each for print.
_MARKS = {"heuristic": ("#D55E00", "o"), "minimax": ("#009E73", "s"), "compiled": ("#0072B2", "D")}
_INK, _FAINT_INK, _GRID = "#222222", "#666666", "#E6E6E6"
_ENDINGS = {"identify": "until the secret's letters are known", "guess": "until the secret is played"}
_STANDARD_ERRORS = 1.96  # A 95% interval.
_MARGIN = 0.055
_SPACING = 0.018  # Strategies stand this share of the axis apart, so that equal means hide no mark.


def draw(series: Series, fits: Fits, settings: Settings) -> bytes:
    """The chart as a PNG file. It needs no display, and ignores the user's Matplotlib style."""
    with style.context("default"):
        figure = Figure(figsize=(11, 5.4), dpi=150)
        figure.subplots_adjust(left=_MARGIN, right=0.985, top=0.74, bottom=0.1, wspace=0.07)
        panels = dict(zip(SAMPLES, figure.subplots(1, len(SAMPLES), sharey=True), strict=True))
        spacing = _SPACING * (settings.lengths[-1] - settings.lengths[0] + 1)
        for (strategy, group), means in series.items():
            place = settings.strategies.index(strategy) - (len(settings.strategies) - 1) / 2
            _plot(panels[group], means, fits[strategy, group], place * spacing)
        _mark_paper(panels[POOLED], settings)
        for group, axes in panels.items():
            aside = ", on lists of isograms" if settings.isogram_lists and group == "isograms" else ""
            _dress(axes, SAMPLES[group].capitalize() + aside, settings)
        panels[POOLED].set_ylabel("mean guesses", color=_FAINT_INK)
        _head(figure, panels[POOLED], settings, fitted=any(fits.values()))
        image = io.BytesIO()
        figure.savefig(image, format="png", metadata={"Software": None})
    return image.getvalue()


def _plot(axes: Axes, means: list[Mean], fits: list[Fit], shift: float) -> None:
    colour, marker = _MARKS[means[0].strategy]
    lengths, heights = [mean.length + shift for mean in means], [mean.mean for mean in means]
    errors = [_STANDARD_ERRORS * mean.standard_error for mean in means]
    axes.errorbar(lengths, heights, errors, fmt="none", ecolor=colour, elinewidth=1.1)
    label = STRATEGIES[means[0].strategy]
    axes.plot(lengths, heights, marker, color=colour, ms=6, mec="white", mew=0.7, zorder=3, label=label)
    for fit in fits:
        if fit.model == "logarithmic":
            between = np.linspace(lengths[0], lengths[-1], 100)
            axes.plot(between, fit.at(between - shift), color=colour, linewidth=1.5, alpha=0.6)


def _mark_paper(axes: Axes, settings: Settings) -> None:
    if lengths := [length for length in PAPER_MEANS if length in settings.lengths]:
        heights = [PAPER_MEANS[length] for length in lengths]
        label = "the paper's own figures, roughly"
        axes.plot(lengths, heights, "o", ms=9, mfc="none", mec=_INK, mew=1.1, zorder=4, label=label)


def _dress(axes: Axes, title: str, settings: Settings) -> None:
    axes.set_title(title, loc="left", fontsize=11, fontweight="bold", color=_INK)
    axes.set_xlabel("letters in the word", color=_FAINT_INK)
    axes.set_xticks(settings.lengths)
    axes.set_xlim(settings.lengths[0] - 0.35, settings.lengths[-1] + 0.35)
    axes.grid(axis="y", color=_GRID)
    axes.set_axisbelow(True)
    axes.tick_params(length=0, pad=5, colors=_FAINT_INK)
    axes.spines[["left", "right", "top"]].set_visible(False)
    axes.spines["bottom"].set_color(_FAINT_INK)


def _head(figure: Figure, labelled: Axes, settings: Settings, fitted: bool) -> None:
    title = f"Jotto: guesses {_ENDINGS[settings.finish]}"
    detail = f"Up to {settings.secrets} secrets for each group and length, seed {settings.seed}."
    if "compiled" in settings.strategies:
        detail += f" Each tree had {settings.time_limit:g} s."
    detail += " Bars are 95% intervals" + ("; curves are logarithmic fits." if fitted else ".")
    figure.text(_MARGIN, 0.935, title, fontsize=15, fontweight="bold", color=_INK)
    figure.text(_MARGIN, 0.888, detail, fontsize=10, color=_FAINT_INK)
    handles, labels = labelled.get_legend_handles_labels()
    figure.legend(
        handles,
        labels,
        loc="center left",
        bbox_to_anchor=(_MARGIN, 0.838),
        ncols=len(labels),
        frameon=False,
        borderpad=0,
        borderaxespad=0,
        handlelength=1,
        handletextpad=0.4,
        labelcolor=_INK,
    )

"""Settings of the kernel for tests."""

from dataclasses import replace

from guesstree.compiler.kernels.total import state
from guesstree.compiler.search.engines.total import Tuning


def eager(tuning):
    """Small games would never reach the code that is meant for large ones, so this brings it forward."""
    return replace(
        tuning,
        narrow_cost=0,
        shared_size=3,
        witness_openers=2,
        bulk_size=2,
        least_bulk=1,
        survey_size=2,
        knot_size=3,
        lean_share=1,
    )


USUAL = Tuning(memo_bytes=1 << 16, stack_bytes=1 << 20)
EAGER = eager(USUAL)
PATHS = {
    "usual": USUAL,
    "sizes": replace(EAGER, few_replies=255, census_share=0),
    "marks": replace(EAGER, few_replies=255, census_share=100),
    "pairwise": replace(EAGER, few_replies=0),
    "sorted": replace(EAGER, few_replies=0, pairwise_limit=0),
    "tiny memory": replace(EAGER, memo_bytes=64, stack_bytes=64),
}
RULES = {name: getattr(state, name) for name in state.PRUNING_RULES}

"""Settings of the kernel for tests."""

from dataclasses import replace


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

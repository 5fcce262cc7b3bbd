"""Small trees for the tests of the player and the commands, made without the compiler."""

from collections import Counter, defaultdict

from guesstree.player import Result, Tree

ILLS = ["drill", "frill", "grill", "krill", "prill"]


def ills_document():
    """A tree file worked out on paper: fudgy tells all of ILLS apart but krill and prill."""
    return {
        "format": "guesstree",
        "version": 1,
        "result": {
            "answers": 5,
            "first": "fudgy",
            "total": 11,
            "average": 2.2,
            "worst": 3,
            "histogram": {"2": 4, "3": 1},
            "proven": True,
            "forced_first": False,
            "lower_bound": 11,
            "worst_lower_bound": 2,
        },
        "game": {
            "feedback": "wordle",
            "objective": "average",
            "mode": "normal",
            "finish": "guess",
            "max_guesses": None,
            "answers": list(ILLS),
            "weights": None,
            "guesses": sorted([*ILLS, "fudgy"]),
        },
        "nodes": [
            {"guess": "fudgy", "next": {"00000": 1, "00010": 3, "00100": 4, "20000": 5}},
            {"guess": "krill", "next": {"02222": 2}},
            {"guess": "prill", "next": {}},
            {"guess": "grill", "next": {}},
            {"guess": "drill", "next": {}},
            {"guess": "frill", "next": {}},
        ],
    }


def naive_tree(game):
    """The tree that always plays the first candidate, which is legal in every mode."""
    nodes, taken = [], {}

    def grow(candidates, depth):
        index, guess = len(nodes), candidates[0]
        parts = defaultdict(list)
        for secret in candidates:
            parts[game.reply(guess, secret)].append(secret)
        if game.finish == "identify" and len(parts) == 1:
            nodes.append({"words": candidates})
            taken.update(dict.fromkeys(candidates, depth))
            return index
        nodes.append({"guess": guess, "next": {}})
        if parts.pop("win", None):
            taken[guess] = depth + 1
        for reply in sorted(parts):
            nodes[index]["next"][reply] = grow(parts[reply], depth + 1)
        return index

    grow(list(game.answers), 0)
    weights = game.weights or [1] * len(game.answers)
    total = sum(weight * taken[answer] for answer, weight in zip(game.answers, weights, strict=True))
    result = Result(
        answers=len(taken),
        first=nodes[0].get("guess"),
        total=total,
        average=total / sum(weights),
        worst=max(taken.values()),
        histogram=dict(Counter(taken.values())),
        proven=False,
        forced_first=False,
        lower_bound=0,
        worst_lower_bound=0,
    )
    return Tree(game, result, nodes)

"""What the bundled games are called on the page."""

from guesstree.player.lists.bundled import ENGLISH_LENGTHS, JOTTO_LENGTHS

TITLES = {
    "wordle-today": "Today's Wordle",
    "wordle": "Original Wordle",
    "wordle-nyt": "Revised Wordle",
    "guess-the-word": "Guess the Word",
    "mastermind-4x6": "Mastermind",
    "bulls-and-cows": "Bulls and Cows",
    **{f"jotto-{length}": f"Jotto, {length} letters" for length in JOTTO_LENGTHS},
    **{f"jotto-{length}-isograms": f"Jotto, {length} different letters" for length in JOTTO_LENGTHS},
    **{f"english-{length}": f"Jotto, everyday words of {length} letters" for length in ENGLISH_LENGTHS},
}

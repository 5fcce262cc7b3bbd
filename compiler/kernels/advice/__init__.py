"""Advice for one position in one call: from the words to a guess, its tree and what is proven of it.

The caller fills in a `Question` and gives one arena of memory. The kernel builds the reply table, and then
directs the kernels for totals and for wins, which do all the searching. It runs on one thread and counts its
work, so the same question gets the same answer on every machine.
"""

// Written by `python -m tools.wasm`. A record gives the offset of each field in bytes.
// The advice modules were built from the source 28407c46a38588b6.
// The boards modules were built from the source 8328113097f8ed95.
// The keys modules were built from the source 16ac0044ca866985.
export const THREAD = {"signal": 0, "top": 8, "end": 16, "limit": 24, "overran": 32, "memo": 40, "memo_mask": 48, "nodes": 56, "stores": 64, "work": 72, "budget": 80};
export const NEEDS_ROOM = 1;
export const QUESTION = {"kind": 0, "rule": 8, "mode": 16, "final": 24, "minimax": 32, "words": 40, "length": 48, "letters": 56, "withheld": 64, "answers": 72, "answer_words": 80, "weights": 88, "given": 96, "given_codes": 104, "left": 112, "first": 120, "work": 128, "is_timed": 136, "doublings": 144, "outcome": 152, "guess": 160, "is_forced": 168, "total": 176, "worst": 184, "wins": 192, "lower_bound": 200, "worst_lower_bound": 208, "wins_bound": 216, "proven": 224, "steps": 232, "step_count": 240, "spent": 248, "squares": 256, "largest": 264};
export const RULES = ["wordle", "matches", "jotto", "pegs"];
export const GIVEN = 4;
export const MEASURE = 1;
export const UNFINISHED = 0;
export const NO_TREE = 1;
export const MOST_WINS = 3;
export const WORK_A_SECOND = 2200000000;
export const BOARDS_QUESTION = {"words": 0, "group_of": 8, "boards": 16, "groups": 24, "left": 32, "work": 40, "ignores_bounds": 48, "lists_probes": 56, "verdict": 64, "probes": 72, "spent": 80};
export const VERDICT = {"guess": 0, "expected": 8, "guaranteed": 16, "proven": 24, "within_cap": 32, "chance": 40, "cap_ruled_out": 48};
export const BOARDS_WORK_A_SECOND = 500000000;
export const RESULT_UNIT = 1000000000;
export const MODES = ["normal", "hard", "strict"];
export const ADVICE_WORK = 0.4;
export const KEYS = {"SEARCH": {"signal": 0, "top": 8, "end": 16, "limit": 24, "overran": 32, "memo": 40, "memo_mask": 48, "nodes": 56, "stores": 64, "work": 72, "budget": 80, "rows": 88, "questions": 96, "cells": 104, "lists": 112, "replies": 120, "name": 128, "weight": 136, "cost": 144, "withheld": 152, "is_rounded": 160, "crowd": 168, "pruning": 176, "cap": 184, "forced": 192, "forced_count": 200, "is_free": 208, "beam": 216, "exact_size": 224, "tally": 232}, "TASK": {"kind": 0, "members": 8, "size": 16, "path": 24, "path_length": 32, "cutoff": 40, "minimax": 48, "work": 56, "steps": 64, "most_steps": 72, "values": 80, "step_count": 88, "cost": 96, "worst": 104, "lower_bound": 112, "least_worst": 120}, "MOST_COST": 576460752303423488, "MOST_STEPS": 250000, "ADVICE": 5, "ALL_PRUNING": 31, "INFINITE": 1152921504606846976, "WORK_A_SECOND": 2000000000};

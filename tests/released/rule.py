"""The rule of `trees/own-rule.json`."""


def higher(guess, secret):
    return "higher" if int(secret) > int(guess) else "lower"

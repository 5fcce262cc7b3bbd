"""Stop a search at a chosen look at the clock, whatever the time."""

from guesstree.compiler.runtime import clock, session


def stop_after(monkeypatch, checks):
    """The time limit falls after so many more looks, and every look reports progress."""

    def check(self):
        nonlocal checks
        checks -= 1
        if checks < 0:
            self.stopped = "time limit"
            raise clock.Stopped(self.stopped)

    monkeypatch.setattr(clock.Clock, "check", check)
    monkeypatch.setattr(session, "REPORT_SECONDS", 0)

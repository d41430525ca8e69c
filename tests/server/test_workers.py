"""A worker is sent the whole record only if it cannot catch up from the last moves."""

import asyncio
import pickle

import tabletop
from tabletop.match.match import Match
from tabletop.server import workers


def test_a_worker_that_keeps_up_is_sent_one_record(monkeypatch):
    records, match = [], Match(tabletop.load("hearts").start(4, 1), ["random"] * 4)

    async def run_here(self, urgent, work, *given):
        records.append(given[0])
        return work(*pickle.loads(pickle.dumps(given)), ())

    monkeypatch.setattr(workers.Workers, "_run", run_here)
    monkeypatch.setattr(workers, "_tables", {})
    monkeypatch.setattr(workers, "RECENT_EVENTS", 80)
    for number in range(55):
        for thought in match.thoughts():
            if not 20 <= number < 45:  # other workers take these, and this one falls behind
                asyncio.run(workers.Workers(()).think("table", "random", thought))
            match.deliver(thought if thought.move else thought.run())
        match.tick()
    assert len(list(filter(None, records))) == 2

"""Work for a process pool, in a module that a spawned worker can import."""

import os
import sys
import time

from tabletop.simulation import process_pool


def exit_at_once(numbers):
    os._exit(1)


def fail_from_seven(numbers):
    """The first failure is also the last to arrive."""
    if 7 in numbers:
        time.sleep(0.3)
    if numbers.stop > 7:
        raise ConnectionError(max(numbers.start, 7))
    return list(numbers)


def sleep_after_the_first(numbers):
    time.sleep(600 * numbers.start)


def answer_at_length(numbers):
    """Far more than a pipe holds, so the worker is part of the way through until it is read."""
    return bytes(20_000_000 * (numbers.start > 0))


def say_pid_and_sleep(numbers):
    os.write(sys.stdout.fileno(), b"%d\n" % os.getpid())
    time.sleep(600)


class CountsLoads:
    """Answers with its process, and how often it has been unpickled there."""

    loads = 0

    def __reduce__(self):
        return _load_counted, ()

    def __call__(self, numbers):
        return os.getpid(), CountsLoads.loads


def _load_counted():
    CountsLoads.loads += 1
    return CountsLoads()


class CannotBeLoaded:
    def __reduce__(self):
        return int, ("no number",)


if __name__ == "__main__":
    process_pool._can_fork = lambda: sys.argv[1] == "fork"
    list(process_pool.in_order(say_pid_and_sleep, 2, jobs=2))

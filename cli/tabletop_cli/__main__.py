"""Where the `tabletop` command starts."""

import gc
import os

INTERRUPTED = 130


def run() -> None:
    # Starting up makes many objects and no garbage; collecting often would only slow it down.
    gc.set_threshold(100_000)
    try:
        import signal

        # An import can swallow a KeyboardInterrupt, or turn it into another error. So while there
        # is nothing to save, before the command and after it, Ctrl-C ends the process at once.
        usual = signal.getsignal(signal.SIGINT)
        abrupt = _leave if usual is signal.default_int_handler else usual
        signal.signal(signal.SIGINT, abrupt)
        from tabletop_cli.main import main
        from tabletop_cli.streams import end_output

        try:
            signal.signal(signal.SIGINT, usual)
            main()
        finally:
            signal.signal(signal.SIGINT, abrupt)
            end_output()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


def _leave(*_: object) -> None:
    os._exit(INTERRUPTED)


if __name__ == "__main__":
    run()

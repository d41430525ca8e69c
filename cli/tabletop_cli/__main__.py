"""Where the `tabletop` command starts."""

import gc


def run() -> None:
    # Starting up makes many objects and no garbage; collecting often would only slow it down.
    gc.set_threshold(100_000)
    from tabletop_cli.main import main

    main()


if __name__ == "__main__":
    run()

"""`tabletop test`: run scenarios."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from tabletop.errors import LoadError, PlayError, TabletopError, UsageError, printable
from tabletop_cli import options
from tabletop_cli.scenario_files import holds_scenarios

Result = dict[str, Any]


def command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Files of scenarios, FILE::NAME for one, or folders. The default is this folder.",
            show_default=False,
        ),
    ] = None,
    plugins: options.Plugins = None,
    as_json: options.AsJson = False,
) -> None:
    """Run scenarios: a position, some moves and what is expected."""
    files = [file for path in paths or ["."] for file in _files(path)]
    if not files:
        where = ", ".join(paths or ["this folder"])
        raise TabletopError(f"there are no scenarios in {where}: no YAML file has `scenarios:`")
    results: list[Result] = []
    for file in dict.fromkeys(files):
        for result in _run(file, plugins or []):
            if not as_json:
                _report(result, results)
            results.append(result)
    failed = sum(not result["passed"] for result in results)
    if as_json:
        options.print_json({"passed": len(results) - failed, "failed": failed, "results": results})
    else:
        print(f"\n{len(results) - failed} passed, {failed} failed")
    raise typer.Exit(int(failed > 0))


def _files(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if _worth_searching(Path(folder, name)))
        files = (Path(folder, name) for name in sorted(names))
        yield from map(str, filter(holds_scenarios, files))


def _worth_searching(folder: Path) -> bool:
    """Hidden folders and installed packages hold nothing that the designer wrote."""
    installed = folder.name == "node_modules" or os.path.exists(folder / "pyvenv.cfg")
    return not installed and not folder.name.startswith(".")


def _run(file: str, plugins: list[Path]) -> Iterator[Result]:
    from tabletop.testing import load_scenario, load_scenarios

    try:
        scenarios = (
            [load_scenario(file, plugins)] if "::" in file else load_scenarios(file, plugins)
        )
    except LoadError as error:
        yield _result(file, None, error)
        return
    for scenario in scenarios:
        try:
            scenario.run()
        except UsageError:
            raise
        except TabletopError as error:
            yield _result(scenario.span.file, scenario.name, error)
        else:
            yield _result(scenario.span.file, scenario.name, None)


def _result(file: str, name: str | None, error: TabletopError | None) -> Result:
    problems = [error.problem] if isinstance(error, PlayError) else getattr(error, "problems", ())
    return {
        "file": file,
        "name": name,
        "passed": error is None,
        "problems": [problem.to_json() for problem in problems],
        "message": str(error or ""),
    }


def _report(result: Result, earlier: list[Result]) -> None:
    last = earlier[-1] if earlier else {}
    if result["file"] != last.get("file"):
        print(printable(result["file"]))
    verdict = "ok    " if result["passed"] else "FAILED"
    print(printable(f"  {verdict}  {result['name'] or 'the file cannot be read'}"))
    if result["message"] and result["message"] != last.get("message"):  # a broken set fails all
        print(f"\n{textwrap.indent(printable(result['message']), '    ')}\n")

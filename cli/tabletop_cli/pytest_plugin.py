"""Lets pytest run files of scenarios. The engine is imported only when there is such a file."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from tabletop_cli.scenario_files import holds_scenarios

if TYPE_CHECKING:
    from tabletop.testing import Scenario


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--tabletop-plugin",
        action="append",
        default=[],
        metavar="FILE.py",
        help="Load a Tabletop plugin from a Python file, for scenarios.",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return ScenarioFile.from_parent(parent, path=file_path) if holds_scenarios(file_path) else None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from tabletop import TabletopError
        from tabletop.testing import load_scenarios

        try:
            scenarios = load_scenarios(self.path, self.config.getoption("tabletop_plugin"))
        except TabletopError as error:
            raise self.CollectError(str(error)) from None
        for scenario in scenarios:
            yield ScenarioItem.from_parent(self, name=scenario.name, scenario=scenario)


class ScenarioItem(pytest.Item):
    def __init__(self, *, scenario: Scenario, **node: Any) -> None:
        super().__init__(**node)
        self.scenario = scenario

    def runtest(self) -> None:
        self.scenario.run()

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        from tabletop import TabletopError

        if isinstance(excinfo.value, TabletopError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.scenario.span.line - 1, self.name

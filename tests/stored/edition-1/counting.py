"""The plugin that the stored games need."""

from tabletop import Function, hookimpl

TABLETOP_API = 1


def charms(table):
    return sum(card.name == "Charm" for card in table.zone("hand"))


@hookimpl
def tabletop_functions():
    return [Function("charms", (), charms)]

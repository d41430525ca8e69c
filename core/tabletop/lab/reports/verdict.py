"""A report's headline. "Nothing found" has to be earned: any doubt of the report comes first."""

from __future__ import annotations

from tabletop.lab.analysis.findings import foregone, why_unjudged
from tabletop.lab.follow_ups.inquiry import Inquiry
from tabletop.phrases import capital, counted


def doubt_of(inquiry: Inquiry) -> str:
    """Why the bots or the method cannot judge this game, if they cannot."""
    figures, planted = inquiry.figures, inquiry.planted
    if why := why_unjudged(figures):
        return f"{capital(why)}, so the cards cannot be judged."
    if figures.prices and not figures.chosen and figures.played:
        return "Cards that have a price are not judged here: only `trained` bots in C try choices."
    decisive = [one for one in planted or () if one.fault == "strong"] or planted
    if decisive and not decisive[0].caught:
        return f"This report can miss a broken card: it did not find {decisive[0].text}."
    if planted == [] and not any(finding.cards for finding in inquiry.findings):
        return "This report could not test itself: no fault could be planted in the cards."
    return ""


def verdict(inquiry: Inquiry, count: int, needs: dict[str, int], is_recorded: bool) -> str:
    """For so many findings. Recorded games cannot be tested, and speak only for themselves."""
    figures, doubt = inquiry.figures, doubt_of(inquiry)
    found = f"{counted(count, 'finding')}, worst first." if count else ""
    if why_unjudged(figures):
        return f"{doubt} {found}".strip()
    short = [
        f"the {what} (about {n:,} are needed)" for what, n in needs.items() if n > figures.played
    ]
    too_few = f"Too few games for a conclusion about {' or '.join(short)}." if short else ""
    no_cards = "" if figures.judged else "There are no cards to judge: none has a number or a text."
    if len(figures.game.cards) < 2:
        no_cards = "There are no cards to judge: they are all alike."
    if not (found or doubt or too_few):
        found = "Nothing found in these games." if is_recorded else "Nothing found."
        if no_cards:
            found = "The seats and choices show no fault."
        elif inquiry.planted is None and not is_recorded:
            found = "No fault was seen, but the report did not test itself."
    if how := foregone(figures):
        doubt = (
            f"{how.capitalize()}, so the cards were judged with players who slip. {doubt}".strip()
        )
    parts = (found, no_cards) if count else (no_cards, found)
    return " ".join(part for part in (doubt, *parts, too_few) if part)

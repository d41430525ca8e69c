"""Saves hold sentences, so one that had a meaning must keep it as the grammar grows."""

import tabletop
from support.sentences import meanings, reader_for, wordings


def test_every_sentence_that_was_read_is_read_the_same():
    rows = wordings()
    reader = reader_for(tabletop.load("draft"), [name for _, name, _, _ in rows])
    kept = {(name, text): [meaning] for _, name, text, meaning in rows if meaning != "-"}
    assert len(kept) > 700
    assert {(name, text): meanings(reader, text, name) for name, text in kept} == kept

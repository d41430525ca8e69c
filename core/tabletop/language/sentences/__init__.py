"""Reading a card's sentences by a grammar, as abilities that are written out in the language."""

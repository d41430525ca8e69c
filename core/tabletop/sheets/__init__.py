"""Card sets as spreadsheets: .csv, .tsv, .ods and .xlsx (which needs the extra `sheets`).

One row is a card, under a row of headings that includes `name`. Titles above it and empty rows
are skipped. Headings match whatever their case and spacing.

- `name`, each trait, `copies`, `flavor`, `art`: one value. An empty cell leaves it out.
- `ability`: the YAML form (`{…}`, `[…]` or a block), or a sentence.
- `tags`: words with commas between them. `every`: YAML.
- `notes`, `notes: anything`, and any other heading: kept in the card's notes.
- `more`: a YAML map of whatever else the card has. We use it for what no plain cell could hold.
- `file settings`: YAML for the set as a whole, such as `for: draft`, in any rows of that column.
  A workbook that we write has these on a sheet called Settings. The format's version is one of
  them: `tabletop: 1` is assumed if it is absent.

A leading apostrophe marks text that would otherwise be taken for a formula or a number. In a
workbook, the cards are on the sheet called Cards, or else on every sheet with a `name` heading.

Private: any release can change it.
"""

from tabletop.sheets.grid import SUFFIXES, BadCells
from tabletop.sheets.read import read_sheet
from tabletop.sheets.write import write_sheet
from tabletop.sheets.yaml_writer import dump_cards

__all__ = ["SUFFIXES", "BadCells", "dump_cards", "read_sheet", "write_sheet"]

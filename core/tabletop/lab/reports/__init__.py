"""The balance report and the comparison: as data, as tables and as a page."""

"""The terminal tables, plain and full-screen. Both draw from a seat's view and log alone."""

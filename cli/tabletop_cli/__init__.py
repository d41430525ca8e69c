"""The command line and the terminal table.

Private, but for `tabletop_cli.faces`: any release can change it.
"""

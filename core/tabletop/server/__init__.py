"""The browser table's server. It needs the `web` extra; docs/serving.md describes it.

Private: any release can change it.
"""

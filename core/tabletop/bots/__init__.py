"""Bots. Each is given a `Seat`, and nothing that the seat could not know.

Private: any release can change it.
"""

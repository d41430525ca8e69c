"""The two ways to run the IR, which must agree, and what they share.

Private: any release can change it.
"""

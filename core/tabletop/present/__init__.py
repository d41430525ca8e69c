"""What a table shows and says, worked out from a viewer's view and log.

Private: any release can change it.
"""

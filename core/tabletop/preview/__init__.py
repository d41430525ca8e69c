"""A page that shows every card as it will print, and follows the files as they are saved.

Private: any release can change it.
"""

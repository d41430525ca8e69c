"""What a plugin can add, and loading plugins.

Private: any release can change it.
"""

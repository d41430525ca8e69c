"""What a plugin can add, and loading plugins."""

"""Writing the IR as C, and the analyses that make that C fast."""

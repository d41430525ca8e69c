"""The two ways to run the IR, which must agree, and what they share."""

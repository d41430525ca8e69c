"""What `balance`, `compare` and `tune` share."""

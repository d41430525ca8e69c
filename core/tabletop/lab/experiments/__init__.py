"""What is measured in one game, and the running sums that it goes into."""

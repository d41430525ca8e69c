"""What a file may say, as JSON Schemas, and checking that it does."""

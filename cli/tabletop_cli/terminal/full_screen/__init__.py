"""The full-screen table: what it draws, and what keys and clicks do."""

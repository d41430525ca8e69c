"""What a report does once it has its findings: it tries remedies, and tests itself."""

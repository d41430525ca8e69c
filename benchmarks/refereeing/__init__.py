"""The parts of `referees.py`: a file for each outside standard."""

"""From running sums to figures with intervals, and from those to findings."""

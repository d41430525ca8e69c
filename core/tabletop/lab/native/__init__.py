"""Games and experiments that are played wholly in C, by bots with a policy."""

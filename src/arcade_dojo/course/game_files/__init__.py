"""Which files a game needs."""

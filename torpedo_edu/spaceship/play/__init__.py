"""Who plays a game of Space Heroes, and a game that is played with real dice."""

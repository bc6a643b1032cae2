"""The pupils' side of the classroom: joining, the lobby and the games."""

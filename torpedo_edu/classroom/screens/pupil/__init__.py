"""The pupils' side of the classroom: joining, the lobby, games and the class tournament."""

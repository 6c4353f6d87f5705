"""The front page, which draws on the lobby and the players' pages."""

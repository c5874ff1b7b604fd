"""The guests who play along. Scores are a pure function of their logged answers, the judge's rulings and the game."""

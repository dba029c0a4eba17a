"""Playing games. There is no user interface here.

session, opponent, commentary   one game in progress, the engine's choice of a move in it, and what is said about it
players, matches, filming       the players of a match, the match itself, and the film of each of its games
survey                          how large a game is, and who takes turns in it
"""

"""Pictures of a Monte Carlo tree search. The files of player/js/mcts/ mirror their namesakes, and a test compares them.

words    the names of its nodes, and the caption of each step
layout   which nodes a picture holds at a step, and where. Lengths are in ems, the size of the smallest writing.
tree     that layout as shapes
bars     each child's UCB1, or the wins and visits of the root's moves
board    the large board: with squares sized by visits, or with a rollout's pieces faded
stills   all of that as a scene
"""

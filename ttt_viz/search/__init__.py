"""Run an algorithm, with what the algorithms leave out: recording, limits and options.

inputs, options     a game from whatever a user passes; the options of a search, checked
search              puts the parts below together, and runs one search
recorder, buffer    stand between an algorithm and its own calls, and write a row for each node
horizon, cache,     options that answer or check a node. Each is a *layer*: a function around the algorithm's
bounds, fastest     `value(state, α, β)`, which takes the same arguments
ordering            options that choose and sort the moves. Each is a function around the game's `actions(state)`
general, rules      values that are tuples, and nodes with a rule of the user's own
deepening           iterative deepening, which runs one search again and again
savings             counts the nodes that a search left out, when they are first wanted
mcts, solve         Monte Carlo tree search, and solving a whole game, which use none of the layers
record/             what a search keeps, and its files
"""

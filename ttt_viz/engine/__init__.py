"""The algorithms, and what is added to them.

minimax, alphabeta, expectimax, max_search   the textbook's algorithms, with nothing else in them
recorder                                     `value()`: dispatch on a node's kind, and write its row
horizon, cache, ordering                     options, each a layer around `value()` or `actions()`
engine                                       puts the layers together and runs one search
deepening, solve                             iterative deepening; solving a whole game
"""

"""Run an algorithm, with what the algorithms leave out: recording, limits and options.

recorder, buffer          stand between an algorithm and its own calls, and write a row for each
audit                     refuses what a new algorithm does that the rows would misreport
horizon, cache, ordering  options, each a layer around `value()` or `actions()`
search                    puts the layers together and runs one search
deepening, solve          iterative deepening; solving a whole game
"""

"""From a record to pictures, all in one theme.

vertices, layout   which nodes a tree picture holds, and where Graphviz puts them
looks, captions    what each node shows at a step, and the sentence that says why
scene              all of that as a list of shapes
svg, tikz, raster  a scene in each format
graph              the same step as a graphviz.Digraph
mcts/              the scenes of a Monte Carlo tree search
"""

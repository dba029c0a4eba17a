"""From the record of a search to pictures. The modules, in the order in which a picture passes through them:

vertices              which nodes a picture of the tree holds
symbols, layout       how large each node is drawn, and where it stands
notes                 where the lecturer's notes stand
looks                 what each node shows at one step
captions, sentences   the sentence that explains the step
scene, position       the tree, or one large board, as a list of shapes: a scene
stills, film, mcts/   whole scenes, with heading and caption, of a search, a played game and a Monte Carlo search
export                scenes as a file, which svg, tikz, raster or powerpoint writes in the colours of a theme
drawingml, pages      a scene as PowerPoint's own shapes; several scenes on a page to print
graph                 one step as a graphviz.Digraph, in place of a scene
"""

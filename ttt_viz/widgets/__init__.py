"""The ipywidgets: `tv.Replay`, `tv.play` and `tv.explore`. Unlike a Trace's player, they talk to a running kernel.

Each widget has a *view*, the JavaScript in js/ that draws it and sends a message for each click. Python answers a
message with a *job* (worker.py), which searches and then sends the view a new *scene*: plain data that says all that
the controls should show.
"""

"""From records to a page that replays them with no kernel and no network.

playback            what every replay has: steps, a picture of each, and a page
search, mcts, film  the three kinds of replay
payload             a depth-first search as the bytes that the browser reads
schedule            how two searches are kept in step
page, assets        the HTML around a player; its script and styles
"""

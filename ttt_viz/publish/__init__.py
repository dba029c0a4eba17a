"""Notebooks as reveal.js decks and as a course site. No page asks the network for anything.

notebook.py reads a notebook, hidden.py removes what it hides, cells.py turns the rest into HTML, and pages.py puts that
into one of the templates/. site.py does so for many notebooks. live/ makes widgets work without a kernel.

markup.py renders Markdown, with the plugins boxes.py and gfm.py. licences/ has the notices of what pages embed.
"""

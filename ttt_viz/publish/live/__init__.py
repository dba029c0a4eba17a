"""Pages that run this package in the browser, with Pyodide.

download      fetches Pyodide and Graphviz, once
bytecode      compiles modules, for a quicker start
runtime       packs Pyodide, Graphviz and this package into one script
statements    finds what one statement does to the names around it
dependencies  finds which statements of a notebook a widget depends on
recipes       turns those statements into code for the browser, or says what the browser lacks
frames        makes the frame that shows one result
playground    fills in the page for students
inside/       is the Python that runs in the browser
"""

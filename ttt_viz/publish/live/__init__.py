"""Pages that run this package in the browser, with Pyodide.

download      Pyodide and Graphviz, fetched once
bytecode      compiled modules, for a quicker start
runtime       those and the package, as one script with its licence notices
statements    what one statement does to the names around it
dependencies  which statements of a notebook a widget depends on
recipes       those statements as code for the browser, or what the browser lacks for them
frames        the frame that shows one result, and the script that runs a page's frames
playground    the page for students
inside/       the Python that runs in the browser
"""

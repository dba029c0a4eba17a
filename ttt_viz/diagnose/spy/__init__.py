"""A function that is handed a game or a tree. What it is handed is a spy, which knows the state of every call.

forms.py and lists.py are what it is handed. visits.py keeps the states that it goes through, and placing.py finds each
call's place among them. running.py makes one run, annotating.py adds what the game knows, and answers.py reads the end.
"""

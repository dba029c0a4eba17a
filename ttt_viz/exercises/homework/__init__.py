"""Homework for credit, with no server.

The lecturer's *key* (key_file.py) goes with a page that has no answers in it (pages.py). A student's *submission*
(submission.py) is a text, which is found again in whatever a course system exports (collecting.py), and marked
(gradebook.py).
"""

from itertools import islice

from ttt_viz.core.text import letter_names


def test_letter_names_run_like_the_columns_of_a_spreadsheet():
    names = list(islice(letter_names(), 16_384))
    assert (names[0], names[25], names[26], names[701], names[702]) == ("A", "Z", "AA", "ZZ", "AAA")
    assert names[-1] == "XFD"  # Excel's last column

"""Logs as programs print them: with other output, cut short, malformed or too large. Our engine is the oracle."""

import re
from itertools import combinations
from math import inf

import pytest
from bs4 import BeautifulSoup

import ttt_viz as tv
from tests.diagnose.logs.printing import FIELDS, TREE, alphabeta, negamax, random_tree

LOG = alphabeta(TREE)
SOME_FIELDS = [fields for size in range(4) for fields in combinations(FIELDS, size)]
OTHER_OUTPUT = """\
Enter your move:
enter a number
enter max depth:
enter move (row=1, col=2) or q:
Entering minimax with alpha=3
leaves visited: 12
Leave the game? y/n
 X | O | .
debug: enter max
Exception in thread "main" java.lang.IllegalStateException: value=3
\tat Game.enter(Game.java:12)
""".splitlines()


def picture(trace):
    return [(node.kind, node.alpha, node.beta, node.value) for node in trace.nodes]


def test_alpha_beta_and_negamax_are_drawn_as_our_own():
    for seed in range(10):
        tree = random_tree(seed)
        assert picture(tv.watch(alphabeta(tree))) == picture(tv.alphabeta(tree))
        assert picture(tv.watch(negamax(tree))) == picture(tv.negamax(tree))


@pytest.mark.parametrize("fields", SOME_FIELDS, ids=" ".join)
def test_a_right_search_passes_whichever_fields_it_prints(fields):
    for seed in range(12):
        tree = random_tree(seed, depth=4)
        value = tv.minimax(tree).value
        for log in (alphabeta(tree, fields), negamax(tree, fields), negamax(tree, fields, null_windows=True)):
            report = tv.check(log)
            assert report.ok, (seed, report, log)
            assert report.trace.value == value


@pytest.mark.parametrize(
    "change",
    [
        *(lambda log, line=line: f"{line}\n" + log.replace("\n", f"\n{line}\n") for line in OTHER_OUTPUT),
        lambda log: "Your move: " + log,
        lambda log: "enter row\nenter a column: " + log,
        lambda log: "\x1b[H\x1b[2J" + log,
        lambda log: "\ufeff" + log,
        lambda log: log.rstrip(),
        lambda log: log.replace("\n", "  \r\n\t  "),
        lambda log: log.replace(" beta", ", depth=3, beta").replace("=", " = "),
        lambda log: log.upper(),
    ],
)
def test_other_output_and_layout_change_nothing(change):
    assert picture(tv.watch(change(LOG))) == picture(tv.alphabeta(TREE))
    assert tv.check(change(LOG), "alphabeta").ok


LOGGERS = [
    "[INFO] {}",
    "12:00:01 INFO Search - {}",
    "2024-05-01 12:00:01,123 [main] DEBUG a.b.Search.enter(Search.java:12) depth=3 - {}",
    "May 01, 2024 12:00:01 PM Search minimax\nINFO: {}",
    "INFO:root:{}",
    "\x1b[34mINFO\x1b[0m \x1b[1m{}\x1b[0m",
    'time=12:00:01 level=INFO msg="{}" thread=1',
    '{{"level":"info","message":"{}","thread":1}}',
]


def logged(form, log):
    return "".join(form.format(line) + "\n" for line in log.splitlines())


@pytest.mark.parametrize("form", LOGGERS)
@pytest.mark.parametrize("fields", [(), FIELDS], ids=["bare", "all fields"])
def test_a_log_from_a_logger_reads_like_the_plain_one(form, fields):
    log = alphabeta(TREE, fields)
    chatter = logged(form, "Please enter max depth:\nleaves visited: 12\nEnter your move:")
    assert picture(tv.watch(chatter + logged(form, log) + chatter)) == picture(tv.watch(log))
    assert tv.check(logged(form, log)).ok
    assert tv.check(logged(form, log.rsplit("leave", 1)[0] + "leave value=3")).problem == "wrong value"


def test_a_log_that_is_both_printed_and_logged_is_read_once():
    assert picture(tv.watch(logged("{0}\n[INFO] {0}", LOG))) == picture(tv.alphabeta(TREE))


def test_a_loggers_line_that_is_malformed_or_among_plain_ones_is_named():
    with pytest.raises(ValueError, match=r"line 2\b"):
        tv.check(logged("[INFO] {}", LOG.replace("enter min", "enter mn")))
    with pytest.raises(ValueError, match=r"line 3\b.*prefix"):
        tv.check("enter max\n[INFO] enter min\n[INFO] leave value=5\nenter min\nleave value=1\nleave value=5\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_is_read_in_any_encoding_even_if_it_ends_within_a_character(encoding, tmp_path):
    data = LOG.replace("inf", "∞").replace("\n", "\r\n").encode(encoding)
    (file := tmp_path / "out.txt").write_bytes(data)
    assert picture(tv.watch(file)) == picture(tv.alphabeta(TREE))
    file.write_bytes(data[: data.rindex("∞".encode("utf-16-le" if "16" in encoding else "utf-8")) + 1])
    assert tv.check(str(file)).problem == "cannot test"


@pytest.mark.parametrize(
    ("written", "number"),
    [
        *[("-Infinity", -inf), ("inf", inf), ("-∞", -inf), ("1.#INF00", inf), ("-1.#INF", -inf), ("+3", 3)],
        *[("-2147483648", -(2**31)), ("1.0E10", 1e10), ("1e+06", 1e6), ("-3.40282e+38", -3.40282e38), ("-0.0", 0)],
        *[("2.500000", 2.5), ("0,125", 0.125), ("−4", -4), ("1,5E+20", 1.5e20), ("4.9E-324", 5e-324)],
    ],
)
def test_numbers(written, number):
    assert tv.watch(f"enter max\nleave value={written}\n").value == number


@pytest.mark.parametrize(
    "log",
    [
        alphabeta([[3, -12], [25, 12.5], [1, 9]]),
        negamax([[-13, -12], [-25, 4]], ("window",)),
        alphabeta([[3], [14, 15], [1, 9]]).split("\n", 1)[1].rsplit("leave", 1)[0],  # Its root prints nothing.
        "enter chance\nenter max\nleave value=10\nenter max\nleave value=15\nleave value=12.5\n",
    ],
    ids=["alphabeta", "negamax", "root loop", "chance"],
)
def test_a_log_that_is_cut_anywhere_replays_and_is_not_blamed(log):
    whole = [node.value for node in tv.watch(log).nodes if node.path]
    for end in range(log.index("\n") + 1, len(log)):
        report = tv.check(log[:end])
        assert report.problem in (None, "cannot test"), log[:end]
        assert report.trace.stats.nodes >= log.count("enter", 0, log.rindex("\n", 0, end))
        if report.ok and log.startswith(("enter max", "enter chance")):
            assert [node.value for node in report.trace.nodes if node.path] == whole
            assert report.trace.value == tv.watch(log).value
    assert tv.check(log.rstrip()).ok


def test_a_wrong_last_line_is_blamed_with_no_line_break_too():
    start = LOG.rsplit("leave", 1)[0]
    assert tv.check(start + "leave value=3").problem == "wrong value"
    assert tv.check(start + "leave value=20 move=9").problem == "wrong move"


@pytest.mark.parametrize(
    "line",
    [
        *["enter mx", "enter", "enter alpha=1 beta=2", "enter maximum move=1", "enter max 3", "enter max alpha=x"],
        *["leave", "leave 3", "leave move=3", "leave value=three", "leave value=1,500"],
        *["enter max move=1 enter min move=2", "enter max move=1 leave value=3", "enter max board=" + "." * 20_000],
    ],
    ids=lambda line: line[:30],
)
def test_a_malformed_line_is_named(line):
    lines = LOG.splitlines()
    with pytest.raises(ValueError, match=r"line 5\b") as raised:
        tv.check("\n".join([*lines[:4], line, *lines[4:]]))
    assert len(str(raised.value)) < 300


def test_lines_that_do_not_pair_up_are_named():
    for log, number in [("enter mx\n" + LOG.split("\n", 1)[1], 1), (LOG + "leave value=1\n", LOG.count("\n") + 1)]:
        with pytest.raises(ValueError, match=rf"line {number}\b"):
            tv.watch(log)
    with pytest.raises(ValueError, match=r"line 201\b"):
        tv.watch("enter max\n" * 300)
    assert tv.check(LOG.replace("leave value=3\n", "")).problem == "cannot test"


def test_what_is_too_large_or_no_log_is_refused(tmp_path):
    with (file := tmp_path / "huge.log").open("wb") as stream:
        stream.truncate(10**9)
    for log in (file, "\n" * 10**7, "enter max\nleave value=1\n" * 1_000_001):
        with pytest.raises(tv.LimitError) as raised:
            tv.check(log)
        assert "max_nodes" not in str(raised.value)
    with pytest.raises(tv.LimitError, match="max_nodes"):
        tv.watch(LOG, max_nodes=5)
    for log in ("x" * 10**7 + "\n", "Hello\nworld\n", tmp_path / "missing.log", tmp_path):
        with pytest.raises(ValueError, match="log"):
            tv.watch(log)


def test_every_search_of_a_game_is_checked_and_the_deepest_is_shown():
    small = alphabeta([[1, 2], [0, 4]])
    assert picture(tv.watch(f"{small}Your move: {LOG}X wins\n{small}")) == picture(tv.alphabeta(TREE))
    assert tv.check(small + LOG + small).ok
    report = tv.check(LOG + small.replace("value=1 move=9", "value=2 move=9"))
    assert report.problem == "wrong value"
    assert int(re.search(r"lines (\d+)", " ".join(str(report).split()))[1]) == LOG.count("\n") + 2


def test_the_root_loops_of_a_game_are_kept_apart():
    def without_root(log):
        return log.split("\n", 1)[1].rsplit("leave", 1)[0]

    later = without_root(alphabeta([[1, 2], [0, 4]])).replace("move=9", "move=1").replace("move=10", "move=2")
    report = tv.check(without_root(LOG) + later + later)
    assert report.ok
    assert picture(report.trace)[1:] == picture(tv.alphabeta(TREE))[1:]


@pytest.mark.parametrize(("value", "problem"), [("2", None), ("1.3", None), ("4", "wrong value")])
def test_a_chance_node_may_have_weights(value, problem):
    children = "enter max\nleave value=1\nenter max\nleave value=3\n"
    log = f"enter max\nenter chance\n{children}leave value={value}\nleave value={value}\n"
    assert tv.check(log).problem == tv.check(log, "expectimax").problem == problem


@pytest.mark.parametrize("fields", [(), ("window",)])
def test_negamax_that_says_max_and_min_is_told_so(fields):
    for tool in (tv.watch, tv.check):
        with pytest.raises(ValueError, match="enter negamax"):
            tool(negamax(TREE, fields, roles=("max", "min")))


def test_the_tie_rule():
    tied = [[3, 5], [3, 1], [7, 2]]
    for strict in (False, True):
        log = alphabeta(tied, strict=strict)
        assert [tv.check(log, prune_ties=each).ok for each in (None, True, False)] == [True, not strict, strict]


def test_a_search_that_never_stops_early_does_not_pass_for_alpha_beta():
    for log in (alphabeta([[3, 5], [3, 3], [7, 3]], strict=True), alphabeta([[1, 2], [3, 4]], fields=())):
        assert tv.check(log).ok
        assert tv.check(log, "alphabeta").problem == "cannot test"


def test_one_move_of_a_root_loop_is_not_blamed_for_its_depth():
    assert tv.check("enter min move=0\nenter max\nleave value=1\nleave value=1\n", depth=2).problem == "cannot test"


@pytest.mark.parametrize("line", ["leave value: 3", "leave value 3"])
def test_a_value_with_no_equals_sign_is_named(line):
    with pytest.raises(ValueError, match="line 3 "):
        tv.watch(f"enter max\nenter min\n{line}\n{line}\n")


@pytest.mark.parametrize("fields", [(), ("window",)])
def test_a_negamax_that_never_negates_is_named_with_the_numbers_of_its_log(fields):
    outer, inner = (" alpha=-9 beta=8", " alpha=-8 beta=9") if fields else ("", "")
    report = tv.check(f"enter negamax{outer}\nenter negamax{inner}\nleave value=-3\nleave value=-3\n")
    assert report.mistake == "negamax sign lost" and report.sentence.count("−3") == 2
    assert tv.check(f"enter negamax{outer}\nenter negamax{inner}\nleave value=-3\nleave value=3\n").ok


@pytest.mark.parametrize("form", ["Move[heap=0, take={}]", "java.awt.Point[x=0,y={}]", "{{ row: 0, col: {} }}"])
def test_a_move_that_is_printed_as_a_record_is_called_by_its_values(form):
    wrong = LOG.rsplit("leave", 1)[0] + "leave value=20 move=9\n"
    right, wrong = (re.sub(r"(?<=move=)\d+", lambda move: form.format(move[0]), log) for log in (LOG, wrong))
    assert tv.check(right).ok
    assert re.findall(r"\d+,\d+", tv.check(wrong).sentence) == ["0,9", "0,11"]


def test_the_limits_of_an_int_are_shown_as_infinities():
    log = LOG.replace("-inf", str(-(2**31))).replace("inf", str(2**31 - 1))
    assert picture(tv.watch(log)) == picture(tv.alphabeta(TREE))


def test_a_report_in_html_sets_the_logs_words_as_code():
    page = BeautifulSoup(tv.check(LOG.replace("value=3\n", "value=-20\n"))._repr_html_(), "html.parser")
    assert [code.text for code in page.select("p code")] == ["enter max"]

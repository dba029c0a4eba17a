"""The playground in Chromium, with the network blocked. Native Python is the oracle."""

import linecache
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import ttt_viz as tv
from tests.diagnose.logs.printing import TREE, alphabeta
from tests.widgets.driving import expect_picture, patience, press  # noqa: F401
from ttt_viz.cli import main
from ttt_viz.games.named import game_named
from ttt_viz.publish.live.inside.jobs import result_of
from ttt_viz.publish.live.playground import CALL, GAMES, PROGRAM

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
ON_LISTS = """
def value(node, maximising=True):
    if not isinstance(node, list):
        return node
    return (max if maximising else min)(value(child, not maximising) for child in node[:2])
"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    file = tmp_path_factory.getbasetemp() / "playground.html"  # Several modules use it.
    assert file.exists() or main(["playground", "-o", str(file)]) == 0
    return file.as_uri()


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.frame_locator(f'iframe[title="{name}"]')


def native_verdict(source, call):
    linecache.cache["program.py"] = (len(source), None, source.splitlines(keepends=True), "program.py")
    names = {"__name__": "student"}
    exec(compile(source, "program.py", "exec"), names)
    report = tv.check(eval(f"lambda: {call}" if call.endswith(")") else call, names))
    return [paragraph.get_text() for paragraph in BeautifulSoup(report._repr_html_(), "html.parser")(["p", "pre"])]


def test_pasted_code_is_checked_watched_and_stopped(address, new_page):
    page = new_page()
    page.goto(address)
    tab(page, "Search").get_by_label("Examples").select_option("A tie")
    result = tab(page, "Your code")

    def run(tool, source, call):
        page.get_by_label("Your program").fill(source)
        page.get_by_label("Call").fill(call)
        press(page, tool)

    mended = PROGRAM.replace("max(best, value)\n            beta", "min(best, value)\n            beta")
    for source, call in ((PROGRAM, CALL), (mended, CALL), (ON_LISTS, "value")):
        run("Check", source, call)
        expect(result.locator(".result > :is(p, pre), .result > .not-on-slides > p")).to_have_text(
            native_verdict(source, call)
        )
    run("Watch", mended, CALL)
    expect(result.frame_locator("iframe").locator(".player")).to_be_visible()

    log = alphabeta(TREE).replace("leave value=3\n", "leave value=-20\n")
    run("Check", log, CALL)
    expect(result.locator(".result")).to_contain_text(tv.check(log).sentence)
    run("Watch", f"Welcome!\n{log[:300]}", CALL)
    expect(result.frame_locator("iframe").locator(".player")).to_contain_text("Your log")

    run("Check", "print('<b>so far</b>')\nx = 1 / 0", "f()")
    expect(result.locator(".error")).to_contain_text('"program.py", line 2')
    expect(result.locator("details pre")).to_have_text("<b>so far</b>")
    run("Check", PROGRAM, "search")
    expect(result.get_by_role("status")).to_contain_text("lambda game: search(")
    run("Check", "def mine(): pass", CALL)
    expect(result.get_by_role("status")).to_contain_text("The Call box names TREE, which your program does not")
    run("Check", "while True:\n    try:\n        move = int(input())\n    except:\n        print('Again')", "f()")
    expect(result.locator(".error")).to_contain_text("nobody can answer input()")
    run("Check", "while True:\n    print('again')", "f()")
    expect(result.get_by_role("status")).to_contain_text("still working")
    search = tab(page, "Search")
    search.locator("textarea").fill("[[1, 2], [7, 8]]")  # Python cannot hear it.
    press(search.locator(".line"), "Stop")
    expect(search.locator(".caption")).to_contain_text("worth 7")
    tab(page, "Your code")
    expect(result.get_by_role("status")).to_have_text("Stopped.")
    page.get_by_label("Your program").fill(mended)
    page.get_by_label("Call").fill(CALL)
    press(result, "Try again")
    expect(result.locator(".result")).to_contain_text("no fault found")
    expect(page.locator("#outdated")).to_be_hidden()

    # A reload brings back the last report that there was, and does not run the program that hung.
    run("Check", "while True: pass", CALL)
    page.reload()
    expect(page.get_by_label("Your program")).to_have_value("while True: pass")
    expect(result.locator(".result")).to_contain_text("no fault found")
    expect(page.locator("#outdated")).to_be_visible()
    page.get_by_label("Your program").fill(mended)
    expect(page.locator("#outdated")).to_be_hidden()


@pytest.mark.parametrize("call", ["value([[3, 12], [2, 4], [1, 5]])", "value"])
def test_plain_minimax_fails_only_if_it_should_be_alpha_beta(call):
    source = f'"""It once printed this:\nenter max\nleave value=1\n"""{ON_LISTS.replace("[:2]", "")}'
    job = {"do": "code", "source": source, "call": call, "tool": "check", "tree": "[1, 2]"}
    verdicts = [result_of({**job, "algorithm": algorithm})[1]["html"] for algorithm in ("", "alphabeta")]
    assert ["Not ok" in verdict for verdict in verdicts] == [False, True]


def checked(source, call):
    return result_of({"do": "code", "source": source, "call": call, "tool": "check", "algorithm": ""})[1]


def test_a_program_in_another_language_is_asked_for_its_log():
    for source in (
        "class A {\n  int f(int n) {\n    return n;\n  }\n}",
        "typedef int T;\nint main(void)\n{\n  return 0;\n}",
    ):
        assert "log" in checked(source, CALL)["html"]
    assert "log" not in checked("def f(n) {\n  return n\n}", CALL)["html"]
    assert checked(re.sub("(?m)^(?=.)", "INFO: ", alphabeta(TREE)), CALL).keys() == {"html"}


def test_the_way_to_pass_an_option_can_be_followed():
    example = BeautifulSoup(checked(PROGRAM, CALL)["html"], "html.parser")("code")[-1].text
    assert "Not ok" in checked(PROGRAM, example)["html"]


def test_closed_details_do_not_slow_down_selecting_a_long_log(address, new_page):
    """Chromium takes quadratic time while content-visibility hides anything."""
    page = new_page()
    page.goto(address)
    tab(page, "Your code")
    hiding = "all => all.map(each => getComputedStyle(each, '::details-content').contentVisibility)"
    assert set(page.locator("details").evaluate_all(hiding)) == {"visible"}
    expect(page.locator("#keys")).to_be_hidden()
    page.locator("details:has(#keys) > summary").click()
    expect(page.locator("#keys")).to_be_visible()


def link_of(page):
    press(page, "Copy a link")
    return page.get_by_label("Link", exact=True).input_value()


def test_a_tree_is_typed_shared_practised_and_kept_on_a_phone(address, new_page):
    page = new_page(**PHONE)
    page.goto(address)
    search, share = tab(page, "Search"), page.get_by_role("button", name="Copy a link")
    code, tree = search.get_by_label("Code", exact=True), "MAX\n  a&b -> MIN: 1\n    10\n  <i> -> MIN: 2\n    10\n    0"
    expect(code).to_have_value(tv.explore(tv.TicTacToe()).code)
    frame = page.locator('iframe[title="Search"]').bounding_box()
    assert (frame["x"], frame["width"], frame["y"] + frame["height"]) == (0, 390, 844) and frame["y"] < 50
    search.get_by_label("Examples").select_option("Nim")
    expect(search.get_by_label("Heaps")).to_be_visible()
    to_a_game, of_the_game = link_of(page), code.input_value()

    search.get_by_label("New").select_option(index=2)
    expect(share).to_be_disabled()
    search.get_by_label("Examples").select_option("A tie")
    expect(search.get_by_label("Tree", exact=True)).to_have_value(str(tv.examples.tie.to_list()))
    search.locator("textarea").fill(tree)
    search.get_by_label("Ties").select_option(index=1)
    search.get_by_label("Shapes").select_option("squares")
    expected = tv.explore(tree, prune_ties=False, style=tv.Style(shapes="squares"))
    expect(code).to_have_value(expected.code)
    press(search, "Previous step")
    page.wait_for_function("""() => Object.values(localStorage).some((text) => text.includes('"step"'))""")
    link = link_of(page)
    assert dict(parse_qsl(link.partition("#")[2])).keys() == {"tree", "prune_ties", "shapes", "step"}

    search.get_by_label("Examples").select_option("Nim")  # Practise gets the last tree.
    expect(search.get_by_label("Heaps")).to_be_visible()
    exercise = tab(page, "Practise").frame_locator("iframe")
    expect(exercise.locator(".practice")).to_contain_text("a&b")
    expect(exercise.locator(".title")).to_contain_text("v > β")
    assert "shapes=squares" in link_of(page)
    page.get_by_role("combobox", name="Algorithm").select_option("negamax")
    expect(exercise.locator(".title")).to_contain_text("Negamax")
    page.locator("#text").fill("[[1, 2], [3")
    expect(page.locator("#unfinished")).not_to_be_empty()
    expect(share).to_be_disabled()

    game = tab(page, "Play")
    press(game, "square 1")
    expect_picture(game, "X...O....")
    page.get_by_label("Game").select_option("othello:4")
    expect_picture(game, tv.Othello(size=4).picture(tv.Othello(size=4).initial))
    page.get_by_label("Game").select_option("tictactoe")
    expect_picture(game, "X...O....")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    press(tab(page, "Search"), "Undo")
    expect(code).to_have_value(expected.code)
    search.locator("textarea").fill("[[1, 2], [3")
    expect(search.get_by_role("alert")).not_to_be_empty()
    expect(share).to_be_disabled()
    share.click(force=True)
    expect(page.locator("#copied")).to_be_visible()
    expect(page.get_by_label("Link", exact=True)).to_be_hidden()
    page.goto(to_a_game)
    expect(code).to_have_value(of_the_game)
    page.goto(link)
    expect(code).to_have_value(expected.code)
    expect(search.get_by_role("slider", name="Step")).to_have_value(str(expected.last_step - 1))
    page.goto(f"{address}#{urlencode({'tree': '<img src=x onerror=alert(1)>', 'call': 'abort()'})}")
    expect(search.locator("textarea")).to_have_value("<img src=x onerror=alert(1)>")
    expect(search.get_by_role("alert")).to_be_visible()
    expect(share).to_be_disabled()
    page.goto(address)  # No link has cost what was typed.
    expect(search.locator("textarea")).to_have_value("[[1, 2], [3")
    expect_picture(tab(page, "Play"), "X...O....")


@pytest.mark.parametrize("name", GAMES)
def test_each_game_of_the_menu_opens(name):
    widget, message = result_of({"do": "game", "name": name})
    assert widget and not message
    widget.close()


def test_connect_four_is_named_by_its_columns_and_then_its_rows():
    game = game_named("connect4:5x4")
    assert (game.columns, game.rows, game.played) == (5, 4, "")


def test_a_link_to_an_exercise_is_taken_whole_or_refused(address, new_page):
    page = new_page()
    exercise, refused = page.locator('iframe[title="Practise"]'), page.locator("#refused")
    for field in ("prune_ties=false", "depth=1", "algorithm=pvs", "constructor=1"):
        page.goto(f"{address}#practise=exam&tree=[[10],[10,0]]&{field}")
        expect(refused).to_have_text(field)
        expect(refused).to_be_visible()
        expect(exercise).to_be_hidden()
    page.get_by_label("Ties").select_option("False")
    expect(exercise.content_frame.frame_locator("iframe").locator(".title")).to_contain_text("v > β")
    page.goto(f"{address}#practise=exam&tree=[[3,12],[2,4]]")
    expect(exercise.content_frame.frame_locator("iframe").locator(".title")).to_contain_text("v ≥ β")
    expect(exercise).to_be_visible()
    expect(refused).to_be_hidden()
    answer = exercise.content_frame.frame_locator("iframe").get_by_label("The value of B")
    answer.fill("3")
    page.wait_for_function("() => Object.values(localStorage).some((text) => text.includes('value 1'))")
    page.reload()
    expect(answer).to_have_value("3")


def test_the_page_replaces_only_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("playground.html").write_text("mine")
    assert main(["playground"]) == main(["playground", "-o", "page.pdf"]) == 1
    assert Path("playground.html").read_text() == "mine"

from xml.etree import ElementTree

import pytest

import planner
import rl
from commands import plan
from planner.authoring.drawing.picture import Edge, Node, Picture
from samples import DOMAINS, GRID, MONKEY, case, corridor, read, tower


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def looks(parts):
    return sorted(part.look for part in parts if part.look != "plain")


def test_the_monkeys_graph():
    # Monkey and box in 3 places each, the monkey on the box in 3, and the goal.
    picture = planner.draw_states(planner.load(MONKEY))
    assert (len(picture.nodes), picture.is_cut) == (3 * 3 + 3 + 1, False)
    assert looks(picture.nodes) == ["dead end"] * 2 + ["goal"] + ["plan"] * 4
    assert len(picture.edges) == 9 * 2 + 3 * 2 + 3 + 1  # going, pushing, climbing, grasping
    assert looks(picture.edges) == ["plan"] * 4
    assert texts(picture.svg()).count("DEAD END") == 2


def test_steps_that_the_planner_prunes_are_drawn():
    assert len(planner.draw_states(read(corridor(1, "dry") + "WASH IF dry DELETE dry")).nodes) == 4


def test_a_large_graph_is_cut_and_says_so():
    picture = planner.draw_states(read(tower(4)), most_states=20)
    assert (len(picture.nodes), picture.is_cut, looks(picture.edges)) == (20, True, ["plan"] * 6)
    for text in (picture.dot(), picture.mermaid()):
        assert "Cut to the neighbourhood of the plan" in text
    assert "The plan goes on" in planner.draw_states(read(corridor(9)), most_states=5).dot()


def test_a_policy():
    task = planner.load(GRID)
    run = rl.learn(task, reward="goal", gamma=0.5, steps=3000, early_stop=False)
    picture = planner.draw_states(task, policy=run.q_table)
    assert picture.nodes[0].lines == ("START", "at(1)", "V = 0.0625")  # 0.5^4
    assert sum(edge.lines[0].startswith("\u2605") for edge in picture.edges) == 9
    assert "Q=" in plan("graph", GRID, "--policy").out


def test_chance():
    picture = planner.draw_states(planner.load(DOMAINS / "slippery-monkey.strips"))
    assert sum(edge.lines == ("leap b  p=0.5",) for edge in picture.edges) == 3 * 2


def links(name, steps):
    found = planner.causal_links(planner.load(DOMAINS / name), steps)
    return [(link.source, link.target, link.fact) for link in found]


def test_causal_links():
    assert links("monkey.strips", ["go a c", "push c b", "climb b", "grasp b high"]) == [
        *[(0, 1, "at(monkey,a)"), (0, 1, "height(monkey,low)"), (0, 2, "at(box,c)")],
        *[(0, 2, "height(monkey,low)"), (0, 3, "height(monkey,low)"), (1, 2, "at(monkey,c)")],
        *[(2, 3, "at(box,b)"), (2, 3, "at(monkey,b)"), (2, 4, "at(monkey,b)")],
        *[(3, 4, "height(monkey,high)"), (4, 5, "has(monkey,bananas)")],
    ]
    steps = ["take-out cheque", "put-in dictionary home", "carry home office"]
    assert (2, 3, "(inside dictionary)") in links("briefcase.pddl", steps)
    steps = ["open plant yard", "close plant west", "close west east"]
    assert {(1, 2, "(not (live yard))"), (3, 4, "(live east)")} < {*links("power.pddl", steps)}


def test_labels_stay_text():
    lines = ("<b>x</b>", 'a"]; evil [', "\\N \\", "&amp; 猿", "`**x**` #1;")
    picture = Picture((Node(lines), Node(("<i>",))), (Edge(0, 1, lines[:1]),), ("<script>",))
    assert {*lines, "<i>", "<script>"} <= set(texts(picture.svg()))
    assert not set('<>"`*\\&') & set(picture.mermaid().split('"')[1].replace("<br>", ""))


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.svg", b"<?xml"), ("a.png", b"\x89PNG"), ("a.gv", b"digraph"), ("a.mmd", b"flowchart")],
)
def test_the_ending_chooses_the_format(tmp_path, name, start):
    assert plan("graph", MONKEY, "--links", "--out", tmp_path / name).code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_given_plan(tmp_path):
    (tmp_path / "plan").write_text("(go a b)\n(go b c)\n")
    assert "The plan, of 2 steps" in plan("graph", MONKEY, "--plan", tmp_path / "plan").out
    (tmp_path / "plan").write_text("(go b c)\n")
    assert plan("graph", MONKEY, "--plan", tmp_path / "plan").code == 2


def test_a_task_without_a_plan():
    result = plan("graph", case("goals-conflict"), "--json")
    assert (result.code, result.json["nodes"], "never hold together" in result.err) == (0, 2, True)
    assert plan("graph", case("goals-conflict"), "--links").code == 3


@pytest.mark.parametrize(
    "options",
    [
        ["--out", "a.txt"],
        ["--format", "png"],
        ["--links", "--policy"],
        ["--agent", "oracle"],
        ["--out", MONKEY, "--format", "dot"],
    ],
)
def test_bad_usage(options):
    assert plan("graph", MONKEY, *options).code == 2


def test_a_png_warns_of_characters_without_a_font(tmp_path, monkeypatch):
    from matplotlib import font_manager, get_data_path

    latin = f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf"
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(tmp_path / "gone"), latin])

    def warning(name, ending):
        (tmp_path / "task").write_text(
            f"Initial Situation:\nGoal: {name}\nDO IF ADD {name}", "utf-8"
        )
        result = plan("graph", tmp_path / "task", "--out", tmp_path / f"graph.{ending}")
        assert result.code == 0
        return result.err

    assert "no font was found for 完 and 了" in warning("完了", "png")
    assert "no font" not in warning("完了", "svg") + warning("prêt", "png")


def test_graphviz_keeps_its_warnings_and_names_its_failures(tmp_path, monkeypatch, capfd):
    picture = planner.draw_states(read(corridor(1)))
    assert "<svg" in picture.svg()
    assert capfd.readouterr().err == ""
    (tmp_path / "pygraphviz.py").write_text("raise ImportError('libexpat.so.1: no such file')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(planner.OutputError, match="libexpat"):
        picture.svg()
    assert picture.dot().startswith("digraph")

import pytest

import planner
from samples import corridor, read

CALLS = {
    "a list of tasks": lambda task: planner.check([task]),
    "two tasks": lambda task: planner.check(task, task),
    "nothing to check": lambda task: planner.check(),
    "k as text": lambda task: planner.cheapest_plans(task, "3"),
    "k as a fraction": lambda task: planner.cheapest_plans(task, 2.5),
    "a list of languages": lambda task: planner.convert(task, ["pddl"]),
    "most_states as text": lambda task: planner.draw_states(task, most_states="3"),
    "a number as the policy": lambda task: planner.draw_states(task, policy=3),
    "a number as the budget": lambda task: planner.explain(task, budget=10),
    "numbers as steps": lambda task: planner.trace(task, [1]),
    "no plan": lambda task: planner.validate(task, None),
    "a path as the task": lambda task: planner.draw_links("task.strips", []),
    "a number as the step": lambda task: planner.Stepper(task).take(1),
    "an outcome as text": lambda task: planner.Stepper(task).take("walk 0 1", "1"),
}


@pytest.mark.parametrize("name", CALLS)
def test_an_argument_of_the_wrong_type_is_a_setting_error(name):
    with pytest.raises(planner.SettingError):
        CALLS[name](read(corridor(2)))

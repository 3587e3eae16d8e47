"""Reinforcement learning on planning tasks: `learn(task)`, `compare(task)` and `train(tasks)`."""

from typing import TYPE_CHECKING

from planner.runtime.lazy import export_lazily

if TYPE_CHECKING:
    from rl.agents.tabular import TabularAgent as TabularAgent
    from rl.comparing.comparison import (
        AgentRuns as AgentRuns,
        Comparison as Comparison,
        compare as compare,
    )
    from rl.comparing.page import report as report
    from rl.environment import PlanningEnv as PlanningEnv, PlanningVectorEnv as PlanningVectorEnv
    from rl.hidden.stepping import BeliefStepper as BeliefStepper
    from rl.learning.records import QTable as QTable, Update as Update
    from rl.learning.running import learn as learn
    from rl.learning.runs import Run as Run
    from rl.models.features import features as features, predict as predict
    from rl.models.model import Model as Model, load_model as load_model
    from rl.models.training import Training as Training, train as train
    from rl.models.using import solve_with_model as solve_with_model
    from rl.settings import Settings as Settings
    from rl.solvers.exact import ExactSolution as ExactSolution, solve_exactly as solve_exactly
    from rl.solvers.planning import PolicySolution as PolicySolution, solve as solve
    from rl.sweeps.sweeping import sweep as sweep
else:
    export_lazily(
        globals(),
        "agents.tabular.TabularAgent",
        "comparing.comparison.AgentRuns",
        "comparing.comparison.Comparison",
        "comparing.comparison.compare",
        "comparing.page.report",
        "environment.PlanningEnv",
        "environment.PlanningVectorEnv",
        "hidden.stepping.BeliefStepper",
        "learning.records.QTable",
        "learning.records.Update",
        "learning.runs.Run",
        "learning.running.learn",
        "models.features.features",
        "models.features.predict",
        "models.model.Model",
        "models.model.load_model",
        "models.training.Training",
        "models.training.train",
        "models.using.solve_with_model",
        "settings.Settings",
        "solvers.exact.ExactSolution",
        "solvers.exact.solve_exactly",
        "solvers.planning.PolicySolution",
        "solvers.planning.solve",
        "sweeps.sweeping.sweep",
    )

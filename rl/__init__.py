"""Reinforcement learning on planning tasks: `learn(task)`, `compare(task)` and `train(tasks)`."""

import types

lazy from planner.mdp.solutions import (
    ExactSolution as ExactSolution,
    PolicySolution as PolicySolution,
)
lazy from planner.mdp.solvers.exact import solve_exactly as solve_exactly
lazy from rl.agents.q_table import QTable as QTable, Update as Update
lazy from rl.agents.tabular import TabularAgent as TabularAgent
lazy from rl.environment import PlanningEnv as PlanningEnv, PlanningVectorEnv as PlanningVectorEnv
lazy from rl.experiments.comparison import compare as compare
lazy from rl.experiments.comparison_results import AgentRuns as AgentRuns, Comparison as Comparison
lazy from rl.experiments.learning import learn as learn
lazy from rl.experiments.results import Run as Run
lazy from rl.experiments.solving import solve as solve
lazy from rl.models.features import features as features, predict as predict
lazy from rl.models.model import Model as Model, load_model as load_model
lazy from rl.models.training import Training as Training, train as train
lazy from rl.models.using import solve_with_model as solve_with_model
lazy from rl.pomdp.stepping import BeliefStepper as BeliefStepper
lazy from rl.presentation.report import report as report
lazy from rl.settings import Settings as Settings
lazy from rl.sweeps.sweeping import sweep as sweep

# For `help` and `import *`. Type checkers would misread a computed `__all__`, and take the `as`.
globals()["__all__"] = [
    name
    for name, each in globals().items()
    if name[0] != "_" and type(each) is not types.ModuleType
]

"""sweep.json: what a folder's runs were made from."""

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from planner.errors import OutputError
from planner.source import printable
from planner.wording import listed
from rl.agents import AGENTS
from rl.settings import Settings

FORMAT = 2
BUILT_IN = "built-in"
_NOT_SHARED = ("agent", "seed", "early_stop", "hide", "particles")  # the last two only if used


def shared_settings(settings: Settings) -> dict[str, object]:
    """Those that all the runs in a folder have in common."""
    shared = {name: value for name, value in asdict(settings).items() if name not in _NOT_SHARED}
    if settings.hide:
        shared |= {"hide": ", ".join(settings.hide), "particles": settings.particles}
    return shared


@dataclass(frozen=True)
class Manifest:
    """All fields but `settings` hold digests. Format 1 lacks `domain` and `agents`."""

    settings: dict[str, object]
    tasks: dict[str, str]  # of the domain and the problem together
    domain: str | None = None
    agents: dict[str, str] = field(default_factory=dict)
    model: str | None = None

    def to_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1).encode()

    def extended(
        self, call: Manifest, agents_run: Collection[str], nearby: Mapping[str, str], folder: Path
    ) -> Manifest:
        """With the call's tasks, agents and model. Refuses a call that conflicts with it.

        `nearby` has digests of more tasks, made with the call's domain.
        """
        settings = shared_settings(Settings()) | self.settings  # a newer setting had its default
        for name in call.settings | settings:
            if (before := settings.get(name)) != (value := call.settings.get(name)):
                raise refusal(f"the runs in {folder} had {name} {before}, not {value}")
        if self.model and call.model and self.model != call.model:
            raise refusal(f"the runs in {folder} had another model")
        if self.domain not in (None, call.domain):
            raise refusal(f"the domain has changed since the runs in {folder}")
        for name, digest in call.tasks.items():
            if self.tasks.get(name, digest) != digest:
                raise refusal(f"the task {name} has changed since the runs in {folder}")
        if not self.domain and not self.tasks.items() & {**nearby, **call.tasks}.items():
            raise refusal(
                f"the domain may have changed since the runs in {folder}",
                f"To show that it has not, also name one of their problems: {listed([*self.tasks])}"
                ". Otherwise choose another folder.",
            )
        for name, digest in call.agents.items():
            recorded = self.agents.get(name, BUILT_IN if name in AGENTS else None)
            if name in agents_run and recorded != digest:
                raise refusal(
                    f"the agent {name} {'has' if recorded else 'may have'} changed since its runs "
                    f"in {folder}",
                    "Give it a new name, or choose another folder.",
                )
        return replace(
            call,
            tasks=self.tasks | call.tasks,
            agents=self.agents | call.agents,
            model=self.model or call.model,
        )


def read_manifest(path: Path) -> tuple[Manifest, str | None]:
    """Also returns the package's version for format 1, whose rows do not state it."""
    content = json.loads(path.read_bytes())
    number = content.pop("format")
    if number > FORMAT:
        raise refusal(f"{path} is from a newer version", "Upgrade, or choose another folder.")
    version = content["settings"].pop("version") if number == 1 else None
    return Manifest(**content), version


def refusal(cause: str, fix: str = "Choose another folder.") -> OutputError:
    return OutputError(printable(f"{cause}. {fix}"))

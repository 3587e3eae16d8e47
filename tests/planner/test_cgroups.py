"""The default memory limit heeds a container's."""

import math

import pytest

import planner
from planner.runtime import cgroups
from planner.runtime.budget import MEGABYTE, default_memory_limit

V1 = "40 36 0:36 {} /sys/fs/cgroup/memory rw,relatime shared:9 - cgroup cgroup rw,memory\n"
V2 = "46 36 0:42 {} /sys/fs/cgroup rw - cgroup2 cgroup2 rw,nsdelegate\n"
OTHERS = "1 0 8:1 / / rw - ext4  rw\n37 36 0:33 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n"
NO_V1_LIMIT = 2**63 - 4096


@pytest.mark.parametrize(
    ("groups", "mounts", "files", "limit"),
    [
        ("0::/", V2.format("/"), {"memory.max": 500}, 500),
        ("0::/", V2.format("/"), {"memory.max": "max"}, math.inf),
        ("0::/a/b", V2.format("/"), {"a/memory.max": 300, "a/b/memory.max": "max"}, 300),
        ("0::/a/b", V2.format("/"), {"a/memory.max": 300, "a/b/memory.max": 200}, 200),
        ("0::/a:1", V2.format("/"), {"a:1/memory.max": 300, "other/memory.max": 1}, 300),
        (
            "4:memory:/a/b\n1:cpu,cpuacct:/c\n0::/",
            V1.format("/") + V2.format("/"),
            {
                "memory/a/memory.limit_in_bytes": 700,
                "memory/a/b/memory.limit_in_bytes": NO_V1_LIMIT,
                "memory/c/memory.limit_in_bytes": 1,
            },
            700,
        ),
        (
            "4:memory:/docker/my box/job",
            V1.format(r"/docker/my\040box"),
            {"memory/memory.limit_in_bytes": 900, "memory/job/memory.limit_in_bytes": 800},
            800,
        ),
        ("4:memory:/a", V1.format("/b"), {"memory/memory.limit_in_bytes": 1}, math.inf),
    ],
)
def test_the_least_limit_around_the_process(groups, mounts, files, limit, tmp_path):
    texts = {f"sys/fs/cgroup/{name}": f"{value}\n" for name, value in files.items()}
    texts |= {"proc/self/cgroup": f"{groups}\n", "proc/self/mountinfo": OTHERS + mounts}
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cgroups.cgroup_memory_limit(tmp_path) == limit


def test_a_system_without_cgroups(tmp_path):
    assert cgroups.cgroup_memory_limit(tmp_path) == math.inf


def test_a_budget_stops_at_three_quarters_of_it(monkeypatch, request):
    monkeypatch.setattr("planner.runtime.budget.cgroup_memory_limit", lambda: 100 * MEGABYTE)
    default_memory_limit.cache_clear()
    request.addfinalizer(default_memory_limit.cache_clear)
    with pytest.raises(planner.LimitReached, match="75 MB"):
        planner.Budget().reserve(76 * MEGABYTE)

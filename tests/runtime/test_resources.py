"""Defaults follow the process's own cgroup and its ancestors."""

import pytest

import pegsol
from pegsol.runtime import limits

MB = 1 << 20
V2 = {
    "proc/self/cgroup": "0::/slurm/job 7/step",
    "cgroup/slurm/memory.max": "max",
    "cgroup/slurm/job 7/memory.max": 400 * MB,
    "cgroup/slurm/job 7/memory.current": 390 * MB,
    "cgroup/slurm/job 7/memory.stat": f"anon 1\nactive_file {10 * MB}\ninactive_file {20 * MB}\n",
    "cgroup/slurm/job 7/step/memory.max": 900 * MB,
    "cgroup/slurm/cpu.max": "50000 100000",
    "cgroup/slurm/job 7/cpu.max": "max 100000",
}
V1 = {
    "proc/self/cgroup": "5:memory:/job/step\n3:cpu,cpuacct:/job\n1:name=systemd:/other\n0::/",
    "cgroup/memory/memory.limit_in_bytes": 9223372036854771712,
    "cgroup/memory/job/memory.limit_in_bytes": 100 * MB,
    "cgroup/memory/job/memory.usage_in_bytes": 70 * MB,
    "cgroup/memory/job/memory.stat": f"total_inactive_file {10 * MB}\n",
    "cgroup/cpu/cpu.cfs_quota_us": -1,
    "cgroup/cpu/cpu.cfs_period_us": 100_000,
    "cgroup/cpu/job/cpu.cfs_quota_us": 150_000,
    "cgroup/cpu/job/cpu.cfs_period_us": 100_000,
}
# A container sees its own group at the root, whatever its path says.
DOCKER = {
    "proc/self/cgroup": "0::/docker/1f2e",
    "cgroup/memory.max": 40 * MB,
    "cgroup/cpu.max": "200000 100000",
}


@pytest.fixture
def system(tmp_path, monkeypatch):
    def lay_out(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setattr(limits, "PROC", tmp_path / "proc")
    monkeypatch.setattr(limits, "CGROUPS", str(tmp_path / "cgroup"))
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    for name in ("_memory_limits", "_cpu_quota"):
        monkeypatch.setattr(limits, name, getattr(limits, name).__wrapped__)
    limits._memory_for_searches.cache_clear()
    yield lay_out
    limits._memory_for_searches.cache_clear()


@pytest.mark.parametrize(("files", "cores"), [(V2, 1), (V1, 2), (DOCKER, 2)], ids=["v2", "v1", "docker"])
def test_the_tightest_limit_counts_less_what_is_in_use(system, files, cores):
    system(files)
    assert (limits.free_memory(), limits.search_memory()) == (40 * MB, 30 * MB)
    assert limits.thread_count(None) == cores


def test_a_cgroup_overrules_a_higher_memory_limit(system):
    system(DOCKER | {"cgroup/memory.max": 2 * MB})
    assert pegsol.census("english", memory_limit=1 << 40).stats.limit == "memory"


def test_with_no_cgroup_the_machine_counts(system):
    assert limits.core_count() == 64
    assert 0 < limits.free_memory() <= limits.cgroup_room() == limits.installed_memory()


def test_quick_solves_share_one_reading_of_the_cgroup(system, monkeypatch):
    system(DOCKER)
    monkeypatch.setattr("time.monotonic", iter([7.1, 7.9, 8.0]).__next__)
    first = limits.search_memory()
    system({"cgroup/memory.current": 20 * MB})
    later = limits.search_memory(), limits.search_memory()
    monkeypatch.undo()
    assert (first, *later) == (30 * MB, 30 * MB, 15 * MB)


def test_a_group_that_is_throttled_and_full_of_slabs_still_has_room(system):
    used = {"cgroup/memory.current": 40 * MB, "cgroup/memory.stat": f"slab_reclaimable {30 * MB}"}
    system(DOCKER | used | {"cgroup/memory.high": 5 * MB})
    assert limits.cgroup_room() == 30 * MB
    assert pegsol.solve("cracker-barrel").status == "solved"

"""Every way to install, from a copy of the sources, and then the main job from somewhere else."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

# One process runs them all, since they share a target folder.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("installs")]

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text("utf-8")
CLASSIC = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]"
# The builds share their dependencies, and skip optimising, so that each takes seconds.
QUICK = {
    "CARGO_TARGET_DIR": str(ROOT / "target/installs"),
    "CARGO_PROFILE_RELEASE_OPT_LEVEL": "0",
    "CARGO_PROFILE_RELEASE_LTO": "off",
    "CARGO_PROFILE_RELEASE_CODEGEN_UNITS": "16",
}


def run(*command, cwd, **env):
    return subprocess.check_output(list(map(str, command)), cwd=cwd, env={**os.environ, **QUICK, **env}, text=True)


def from_readme(start, url=""):
    (line,) = (line for line in README.splitlines() if line.startswith(start))
    return [word.replace("URL", url) for word in shlex.split(line, comments=True)]


@pytest.fixture(scope="module")
def clone(tmp_path_factory, need):
    folder, git = tmp_path_factory.mktemp("clone"), need("git")
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    for name in run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0")[:-1]:
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name, follow_symlinks=False)
    for step in "init", "add .", "commit --no-verify --no-gpg-sign --message copy":
        run(git, "-c", "user.name=test", "-c", "user.email=test@example.invalid", *step.split(), cwd=folder)
    return folder


def forget_builds():
    """Files from an archive or from Cargo's git cache would pass for what was built before."""
    run("cargo", "clean", "--release", *(f"--package={crate.name}" for crate in ROOT.glob("crates/*")), cwd=ROOT)


@pytest.fixture
def python(tmp_path):
    run(sys.executable, "-m", "venv", tmp_path, cwd=tmp_path)
    return tmp_path / "bin/python"


def assert_command_works(folder):
    assert run(folder / "bin/minhp", "solve", CLASSIC, cwd=folder) == "7\n"


def assert_package_works(folder):
    assert run(folder / "bin/python", "-c", f"import minhp; print(minhp.min_health({CLASSIC}))", cwd=folder) == "7\n"
    assert_command_works(folder)


def test_cargo_run_and_install_in_a_clone(clone, tmp_path):
    assert run(*from_readme("cargo run"), cwd=clone) == "7\n"
    run(*from_readme("cargo install --locked --path"), cwd=clone, CARGO_INSTALL_ROOT=str(tmp_path))
    assert_command_works(tmp_path)


def test_cargo_install_from_git(clone, tmp_path):
    forget_builds()
    run(*from_readme("cargo install --locked --git", clone.as_uri()), cwd=tmp_path, CARGO_INSTALL_ROOT=str(tmp_path))
    assert_command_works(tmp_path)


def test_the_packaged_crates(clone, tmp_path):
    def patch(name):
        (folder,) = tmp_path.glob(f"{name}-[0-9]*")
        return f"--config=patch.crates-io.{name}.path='{folder}'"

    forget_builds()
    run("cargo", "package", "--no-verify", "--exclude-lockfile", "--target-dir", tmp_path, cwd=clone)
    for crate in tmp_path.glob("package/*.crate"):
        with tarfile.open(crate) as archive:
            assert any(name.endswith("/LICENSE-MIT") for name in archive.getnames())
        run("tar", "-xzf", crate, cwd=tmp_path)
    (command,) = tmp_path.glob("minhp-cli-*")
    shutil.copy(clone / "Cargo.lock", command)
    run("cargo", "install", patch("minhp"), patch("minhp-check"), "--path", command, "--root", tmp_path, cwd=tmp_path)
    assert_command_works(tmp_path)


def test_a_dependent_crate_gets_the_solver_alone(clone, tmp_path):
    run("cargo", "init", "--name", "game", "--vcs", "none", cwd=tmp_path)
    run(*from_readme("cargo add", clone.as_uri()), cwd=tmp_path)
    (tmp_path / "src/main.rs").write_text(re.search(r"```rust\n(.*?)```", README, re.DOTALL)[1])
    assert run("cargo", "run", "--release", cwd=tmp_path).startswith("7\n")
    tree = run("cargo", "tree", "--prefix", "none", cwd=tmp_path)
    assert [line.split()[0] for line in tree.splitlines()] == ["game", "minhp", "rustc-hash"]


def test_the_wheel(clone, python, tmp_path):
    run(sys.executable, "-m", "maturin", "build", "--release", "--out", tmp_path, cwd=clone)
    (wheel,) = tmp_path.glob("minhp-*-cp310-abi3-*.whl")
    assert {"minhp/py.typed", "minhp/_native.pyi"} <= set(zipfile.ZipFile(wheel).namelist())
    run(python, "-m", "pip", "install", "--no-index", wheel, cwd=tmp_path)
    assert_package_works(tmp_path)


@pytest.mark.parametrize("command", ["pip install .", "pip install git+"])
def test_pip(clone, python, tmp_path, command):
    run(python, "-m", *from_readme(command, clone.as_uri()), cwd=clone if command.endswith(".") else tmp_path)
    assert_package_works(tmp_path)


def test_the_source_distribution(clone, python, tmp_path):
    forget_builds()
    run(sys.executable, "-m", "maturin", "sdist", "--out", tmp_path, cwd=clone)
    run(python, "-m", "pip", "install", "--no-cache-dir", *tmp_path.glob("minhp-*.tar.gz"), cwd=tmp_path)
    assert_package_works(tmp_path)

"""Builds the C library with CMake, and puts it in the Python package. See pyproject.toml."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel

ROOT = Path(__file__).resolve().parent
VERSION = re.findall(r"project\(impactfit VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]


def debian_packages() -> str:
    needs = (ROOT / "scripts" / "setup.sh").read_text()
    return " ".join(re.findall(r"^build +(\S+)", needs, re.MULTILINE))


class BuildLibrary(build_ext):
    def get_ext_filename(self, name: str) -> str:
        return os.path.join(*name.split(".")) + ".so"

    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp).resolve()
        settings = [f"-DIFIT_{part}=OFF" for part in ("TESTS", "INSTALL", "MPI")]
        configure = ["cmake", "-S", ROOT, "-B", folder, "-DCMAKE_BUILD_TYPE=Release", *settings]
        if not shutil.which("cmake") or subprocess.run(configure).returncode != 0:
            raise SystemExit(
                "impactfit needs a C compiler, CMake and some libraries. On Debian or Ubuntu:\n"
                f"  sudo apt install {debian_packages()}"
            )
        cores = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        build = ["cmake", "--build", folder, "--target", "impactfit_shared", "--parallel", cores]
        subprocess.run(build, check=True)
        library = Path(self.get_ext_fullpath(extension.name))
        library.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / "libimpactfit.so", library)


class WheelForAnyPython(bdist_wheel):
    """The library is loaded by ctypes, and so does not depend on Python's release."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=VERSION,
    ext_modules=[Extension("impactfit.libimpactfit", sources=[])],
    cmdclass={"build_ext": BuildLibrary, "bdist_wheel": WheelForAnyPython},
    # build/ is CMake's own.
    options={"build": {"build_base": "build-python"}},
)

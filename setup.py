"""Compiles each module that has a .pxd beside it, and each grammar, if there is a C compiler.

With PLAN_CHECK_BOUNDS=1, a bad index raises IndexError in place of touching other memory.
CFLAGS may choose another optimisation level: -O0 compiles soonest.
"""

import compileall
import os
import sys
import sysconfig
import tempfile
import zlib
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

PACKAGES = ("planner", "rl")
SHARED_MODULE = "planner.runtime._cython"
DECLARATIONS = sorted(path for package in PACKAGES for path in Path(package).rglob("*.pxd"))
GRAMMARS = sorted(Path("planner").rglob("*.lark"))
CHECKSUMS = Path("planner/runtime/compiled_from.txt")  # read by planner/runtime/build.py
BUILT_INS = Path("planner/runtime/machine.pxd")  # only names what the C compiler provides
CHECKS_BOUNDS = os.environ.get("PLAN_CHECK_BOUNDS", "0") not in ("", "0")
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "auto_pickle": False,
    "boundscheck": CHECKS_BOUNDS,
    "wraparound": False,
    "initializedcheck": CHECKS_BOUNDS,
    "cdivision": True,
}


def hot_modules() -> list[Extension]:
    return [
        Extension(".".join(path.with_suffix("").parts), [path.with_suffix(".py").as_posix()])
        for path in DECLARATIONS
        if path != BUILT_INS
    ]


def source_checksums() -> str:
    paths = [path.with_suffix(suffix) for path in DECLARATIONS for suffix in (".py", ".pxd")]
    paths += GRAMMARS
    return "".join(f"{zlib.crc32(path.read_bytes())} {path.as_posix()}\n" for path in paths)


def generate_parser(grammar: Path, root: Path) -> None:
    from lark import Lark
    from lark.tools.standalone import gen_standalone

    parser = Lark(grammar.read_text(encoding="utf-8"), parser="lalr", lexer="basic")
    target = root / grammar.with_name("_generated.py")
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("w", encoding="utf-8") as file:
        gen_standalone(parser, out=file)


class CompileIfPossible(build_ext):
    """Builds all modules or none: compiled modules need each other's C interfaces."""

    def build_extensions(self) -> None:
        if not self.has_compiler():
            print("No C compiler or no Python headers: installing uncompiled.", file=sys.stderr)
            self.extensions = []
            return
        self.parallel = os.cpu_count()
        self.force = True  # setuptools does not know that a module depends on others' .pxd files
        self.translate_to_c()
        super().build_extensions()

    def has_compiler(self) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text("#include <Python.h>\n")
            try:
                self.compiler.compile([str(probe)], output_dir=folder)
            except CCompilerError, ExecError, PlatformError:
                return False
        return True

    def translate_to_c(self) -> None:
        from Cython.Build import cythonize

        shared_source = Path(self.build_temp, "_cython.c")
        shared_source.parent.mkdir(parents=True, exist_ok=True)
        translated = cythonize(
            [*hot_modules(), Extension(SHARED_MODULE, [str(shared_source)])],
            build_dir=self.build_temp,
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=SHARED_MODULE,
            nthreads=self.parallel,
            force=True,
        )
        sources = {extension.name: extension.sources for extension in translated}
        levels = [flag for flag in os.environ.get("CFLAGS", "").split() if flag.startswith("-O")]
        for extension in self.extensions:
            extension.sources = sources[extension.name]
            if self.compiler.compiler_type == "unix":
                extension.extra_compile_args = [
                    *(levels or ["-O2"]),
                    "-g0",
                    "-ffp-contract=off",  # fused multiply-add would round unlike Python
                ]

    def remove_leftovers(self) -> None:
        """A module that has lost its .pxd would stay hidden by its old build."""
        wanted = {Path(self.get_ext_filename(each.name)) for each in self.extensions}
        for package in PACKAGES:
            for built in Path(package).rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}"):
                if built not in wanted:
                    built.unlink()

    def run(self) -> None:
        checksums = source_checksums()
        if self.inplace:
            self.remove_leftovers()
        super().run()
        if self.extensions:
            for grammar in GRAMMARS:
                generate_parser(grammar, Path("." if self.inplace else self.build_lib))
            if self.inplace:
                CHECKSUMS.write_text(checksums)
        if self.inplace:  # pip byte-compiles only the files that it copies
            for package in PACKAGES:
                compileall.compile_dir(package, quiet=1)


if __name__ == "__main__":
    setup(
        ext_modules=[Extension(SHARED_MODULE, []), *hot_modules()],
        cmdclass={"build_ext": CompileIfPossible},
    )

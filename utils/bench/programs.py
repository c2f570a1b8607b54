"""The benchmark's programs and their inputs, all from Debian's packages. None is in the estimator's training."""
from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from pathlib import Path

from common import cache, debian
from common.process import run

from . import binutils, cc1, large
from .program import Program, Unit

HERE = Path(__file__).resolve().parent
RECIPES: dict[str, Callable[[], Program]] = {}
ONIGURUMA_CONFIG = ("printf '#define %s\\n' HAVE_ALLOCA_H HAVE_STDINT_H HAVE_INTTYPES_H 'SIZEOF_INT 4' "
                    "'SIZEOF_LONG 8' 'SIZEOF_LONG_LONG 8' 'SIZEOF_VOIDP 8' > config.h")


def _recipe(function: Callable[[], Program]) -> Callable[[], Program]:
    RECIPES[function.__name__] = function
    return function


def _units(sources: Iterable[Path], *flags: str) -> tuple[Unit, ...]:
    return tuple(Unit(source, flags) for source in sorted(sources))


def _driver(name: str, headers: Path) -> Unit:
    shared = cache.snapshot(HERE / "drivers" / "driver.h").parent
    return Unit(cache.snapshot(HERE / "drivers" / name), (f"-I{shared}", f"-I{headers}"))


def _input(name: str) -> Path:
    return cache.snapshot(HERE / "inputs" / name)


def _file(package: str, pattern: str) -> Path:
    return min(debian.binary(package).glob(f"usr/**/{pattern}")).resolve()


def _prepared(script: str, tree: Path, *packages: str) -> Path:
    """The folder in which a shell script has run, with `tree` as $1."""
    def prepare(folder: Path) -> None:
        debian.install(*packages)
        run(["bash", "-ec", script, "prepare", tree], folder)

    return cache.made("bench/sources", [script, tree], prepare)


@_recipe
def duktape() -> Program:
    source = _file("duktape-dev", "duktape.c")
    return Program("duktape", (Unit(source), _driver("duktape.c", source.parent)),
                   (_input("train.js"),), (_input("measure.js"),), front_end_bound=True)


@_recipe
def lua() -> Program:
    tree = debian.source("lua5.4") / "src"
    headers = _prepared("""echo '#define DEB_HOST_MULTIARCH "any"' > lua5.4-deb-multiarch.h""", tree)
    # A fixed seed for string hashes makes every run do the same work.
    units = _units(set(tree.glob("*.c")) - {tree / "luac.c"}, f"-I{headers}", "-DLUA_USE_POSIX",
                   "-Dluai_makeseed(L)=1", "-Dl_randomizePivot()=1")
    return Program("lua", units, (_input("train.lua"),), (_input("measure.lua"),), front_end_bound=True)


@_recipe
def sqlite() -> Program:
    tree = _prepared('"$1/configure" --disable-tcl; make sqlite3.c', debian.source("sqlite3"), "make", "tcl")
    units = Unit(tree / "sqlite3.c", ("-DSQLITE_THREADSAFE=0",)), _driver("sqlite.c", tree)
    return Program("sqlite", units, (_input("train.sql"),), (_input("measure.sql"),), front_end_bound=True)


@_recipe
def objdump() -> Program:
    return Program("objdump", binutils.units("objdump"),
                   ("-dCr", _file("libtinyxml2-9", "libtinyxml2.so.9"), _file("liblua5.4-0", "liblua5.4.so.0")),
                   ("-dCr", _file("libduktape207", "libduktape.so.207")), ("-lz",), front_end_bound=True)


@_recipe
def gas() -> Program:
    # Later compilers write directives that this assembler does not know.
    train = _prepared('g++-12 -O1 -g -S "$1/tinyxml2.cpp" -o input.s', debian.source("tinyxml2"), "g++-12")
    measure = _prepared(f'{ONIGURUMA_CONFIG}; gcc-12 -O0 -g -S "$1/src/regparse.c" -I"$1/src" -I. -o input.s',
                        debian.source("libonig"), "gcc-12")
    return Program("gas", binutils.units("as-new"), (train / "input.s",), (measure / "input.s",), ("-lz",),
                   front_end_bound=True)


@_recipe
def re2c() -> Program:
    tree = debian.source("re2c")
    headers = _prepared('"$1/configure"', tree, "make")
    sources = [source for folder in ("src", "bootstrap/src") for source in (tree / folder).rglob("*.cc")
               if source.name != "test.cc" and source != tree / "src/msg/ver_to_vernum.cc"]
    units = _units(sources, "-std=c++98", f"-I{tree}", f"-I{tree}/bootstrap", f"-I{headers}", '-DRE2C_STDLIB_DIR=""')
    options, lexers = ("--no-generation-date", "-i"), tree / "test" / "real_world"
    return Program("re2c", units, (*options, "-cF", "--case-inverted", lexers / "php20150211_zend_language_scanner.re"),
                   (*options, lexers / "php20150211_parse_date.re"), front_end_bound=True)


@_recipe
def zstd() -> Program:
    tree = debian.source("libzstd") / "lib"
    sources = [source for folder in ("common", "compress", "decompress") for source in (tree / folder).glob("*.c")]
    return Program("zstd", (*_units(sources, "-DZSTD_DISABLE_ASM"), _driver("zstd.c", tree)),
                   (_file("iso-codes", "iso_3166-2.xml"), _file("liblua5.4-0", "liblua5.4.so.0")),
                   (debian.source("sqlite3") / "src" / "btree.c", _file("fonts-dejavu-core", "DejaVuSerif.ttf")))


@_recipe
def bzip2() -> Program:
    tree = debian.source("bzip2")
    names = "blocksort", "bzlib", "compress", "crctable", "decompress", "huffman", "randtable"
    return Program("bzip2", (*_units(tree / f"{name}.c" for name in names), _driver("bzip2.c", tree)),
                   (tree / "manual.xml", _file("liblua5.4-0", "liblua5.4.so.0")),
                   (debian.source("sqlite3") / "src" / "pager.c", tree / "sample2.ref"))


@_recipe
def oniguruma() -> Program:
    tree = debian.source("libonig") / "src"
    names = ("ascii regcomp regenc regerror regexec regparse regsyntax st unicode unicode_fold1_key "
             "unicode_fold2_key unicode_fold3_key unicode_unfold_key utf8").split()
    units = _units((tree / f"{name}.c" for name in names), f"-I{_prepared(ONIGURUMA_CONFIG, tree)}")
    return Program("oniguruma", (*units, _driver("oniguruma.c", tree)),
                   (_input("train.regex"), debian.source("bzip2") / "manual.xml"),
                   (_input("measure.regex"), debian.source("sqlite3") / "src" / "insert.c"))


@_recipe
def stb() -> Program:
    images = debian.source("libzstd") / "doc" / "images"

    def inputs(image: str, font: str, sound: str) -> tuple[Path, ...]:
        return images / image, _file("fonts-dejavu-core", font), _file("sound-theme-freedesktop", sound)

    return Program("stb", (_driver("stb.c", _file("libstb-dev", "stb_image.h").parent),),
                   inputs("DSpeed3.png", "DejaVuSansMono.ttf", "trash-empty.oga"),
                   inputs("CSpeed2.png", "DejaVuSerif.ttf", "phone-incoming-call.oga"))


@_recipe
def json() -> Program:
    return Program("json", (_driver("json.cpp", debian.binary("nlohmann-json3-dev") / "usr" / "include"),),
                   (_file("iso-codes", "iso_3166-2.json"), _file("duktape-dev", "duk_source_meta.json")),
                   (_file("iso-codes", "iso_639-3.json"), _file("iso-codes", "iso_3166-1.json")))


@_recipe
def tinyxml2() -> Program:
    tree = debian.source("tinyxml2")
    return Program("tinyxml2", (Unit(tree / "tinyxml2.cpp"), _driver("tinyxml2.cpp", tree)),
                   (_file("iso-codes", "iso_639-2.xml"), debian.source("bzip2") / "manual.xml"),
                   (_file("iso-codes", "iso_3166-1.xml"), tree / "resources" / "dream.xml") * 12)


def _random_formula(variables: int, seed: int) -> Path:
    """Random 3-SAT, just on the satisfiable side of the threshold."""
    def write(folder: Path) -> None:
        draw = random.Random(seed)
        clauses = [" ".join(str(draw.choice((v, -v))) for v in draw.sample(range(1, variables + 1), 3)) + " 0\n"
                   for _ in range(int(4.2 * variables))]
        (folder / "input.cnf").write_text(f"p cnf {variables} {len(clauses)}\n" + "".join(clauses))

    return cache.made("bench/sources", ["3-SAT", variables, seed], write) / "input.cnf"


@_recipe
def minisat() -> Program:
    tree = debian.source("minisat2")
    units = _units(set(tree.glob("minisat/*/*.cc")) - {tree / "minisat" / "core" / "Main.cc"},
                   f"-I{tree}", "-std=gnu++98", "-DNDEBUG", "-D__STDC_FORMAT_MACROS", "-D__STDC_LIMIT_MACROS")
    return Program("minisat", units, ("-verb=0", _random_formula(180, 8), "model"),
                   ("-verb=0", _random_formula(200, 7), "model"), ("-lz",), status=10)


@_recipe
def divsufsort() -> Program:
    tree = debian.source("libdivsufsort")
    headers = _prepared('cmake -S "$1" -B . -DCMAKE_POLICY_VERSION_MINIMUM=3.5', tree, "make") / "include"
    units = _units(tree.glob("lib/*.c"), "-DHAVE_CONFIG_H", "-DNDEBUG", f"-I{headers}", f"-I{tree}/include")
    return Program("divsufsort", (*units, _driver("divsufsort.c", headers)),
                   (_file("iso-codes", "iso_639-3.json"),), (_file("duktape-dev", "duktape.c"),))


@_recipe
def nauty() -> Program:
    tree = _prepared('tar -xf "$1"/../*.orig.tar.* --strip-components=1; cp /usr/share/misc/config.* .; '
                     "touch install-sh; autoconf; ./configure --enable-generic",
                     debian.source("nauty"), "autoconf", "autotools-dev")
    sources = (tree / f"{name}.c" for name in "geng gtools nauty nautil naugraph schreier naurng".split())
    return Program("nauty", _units(sources, "-DMAXN=32", "-DWORDSIZE=32"), ("-q", "9", "10:14"), ("-qc", "9", "16:20"))


def _cc1() -> Program:
    train = _prepared(f'{ONIGURUMA_CONFIG}; gcc -E -P "$1/src/regcomp.c" -I"$1/src" -I. -o input.i',
                      debian.source("libonig"))
    measure = _prepared('gcc -E -P "$1/bzlib.c" -o input.i', debian.source("bzip2"))
    # The garbage collector's defaults depend on the machine's memory.
    options = ("-quiet", "-w", "-O2", "--param=ggc-min-expand=100", "--param=ggc-min-heapsize=131072", "-o", "out.s",
               "-fpreprocessed")
    units, libraries = cc1.units_and_libraries()
    return Program("cc1", units, (*options, train / "input.i"), (*options, measure / "input.i"), libraries,
                   front_end_bound=True)


def _python() -> Program:
    units, home = large.python()
    driver = Unit(cache.snapshot(HERE / "drivers" / "python.c"))
    return Program("python", (*units, driver), (home, _input("train.py.in")), (home, _input("measure.py.in")),
                   ("-lz",), front_end_bound=True)


def _haproxy() -> Program:
    config = _input("haproxy.cfg")
    return Program("haproxy", (*large.haproxy(), _driver("haproxy.c", config.parent)),
                   (config, _input("train.http")), (config, _input("measure.http")), ("-ldl",), front_end_bound=True)


def _vim() -> Program:
    runtime = debian.source("vim") / "runtime"
    options = "-u", "NONE", "-i", "NONE", "-N", "-n", "-es", "--cmd", f"set encoding=utf-8 runtimepath={runtime}", "-S"
    return Program("vim", large.vim(), (*options, _input("train.vim"), debian.source("bzip2") / "decompress.c"),
                   (*options, _input("measure.vim"), debian.source("lua5.4") / "src" / "ltable.c"), ("-ltinfo",),
                   front_end_bound=True)


LARGE_RECIPES = {"python": _python, "haproxy": _haproxy, "vim": _vim}
SLOW_RECIPES = {"cc1": _cc1}

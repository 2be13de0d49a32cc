"""scripts/check_structure.py passes a small sound tree, and finds each fault that is put into it."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parent.parent / "scripts" / "check_structure.py"

SOUND = {
    "include/impactfit/fit.h": '#ifdef __cplusplus\nextern "C" {\n#endif\nbool ifit_fit(void);\n'
                               "bool ifit_options_set(ifit_options *options);\n#ifdef __cplusplus\n}\n#endif\n",
    "src/core/text.h": "typedef void handler(int);\nvoid ifit_say(const char *format, ...) IFIT_PRINTF(1, 2);\n",
    "src/core/text.c": '#include "core/text.h"\n/* No json_t here, and no "pulse". */\n'
                       "#define INLINE static inline\nINLINE int helper(void) { return '}'; }\n"
                       'void ifit_say(const char *format, ...) { if (helper()) { puts("json_t {"); } }\n',
    "src/law/law.h": '#include "core/text.h"\n',
    "src/experiment/pulse/kind.c": 'const ifit_kind ifit_pulse_kind = {\n    .name = "pulse",\n};\n',
    "src/solve/search.h": '#include "core/text.h"\n',
    "src/io/keys.h": "const ifit_key *ifit_key_find(const char *name);\n",
    "src/io/options.h": "const char *ifit_options_get(const ifit_options *options, const char *key);\n",
    "src/io/json.h": "#include <jansson.h>\njson_t *ifit_json(void);\n",
    "src/io/json.c": '#include "io/json.h"\n#include "io/options.h"\nrule r = {IFIT_FIELD("pulse", 1)};\n'
                     'json_t *ifit_json(void) { return json_string(ifit_options_get(options->first, "a")); }\n',
    "src/command/fit.c": '#include "solve/search.h"\nconst char *heading = "pulse"; /* not the kind */\n'
                         "bool ifit_fit(void) { return ifit_options_set(0); }\n",
    "src/cli/main.h": "#include <impactfit/fit.h>\n",
    "src/cli/main.c": '#include "main.h"\nint main(void) { return ifit_fit(); }\n',
}

# The rule that is broken, by adding this text to that file.
FAULTS = [
    ("order", "src/law/law.h", '#include "solve/search.h"\n'),
    ("order", "src/solve/search.h", '#include "law/law.h"\n'),
    ("order", "src/cli/main.c", '#include "core/text.h"\n'),
    ("order", "src/cli/main.c", '#include "../core/text.h"\n'),
    ("order", "src/study/study.h", ""),
    ("json", "src/command/fit.c", "struct json_t *document;\n"),
    ("json", "src/command/fit.c", "#include <jansson.h>\n"),
    ("json", "src/command/fit.c", '#include "io/json.h"\n'),
    ("json", "src/command/fit.c", "static void drop(void *p) { json_decref(p); }\n"),
    ("options", "src/command/fit.c", 'static void f(void) { ifit_options_get(0, "mass"); }\n'),
    ("options", "src/command/fit.c", 'static void f(void) { ifit_key_find("mass"); }\n'),
    ("options", "src/command/fit.c", "static void f(void) { walk(study->options.first); }\n"),
    ("kind", "src/command/fit.c", 'static void f(void) { strcmp(kind, "pulse"); }\n'),
    ("kind", "src/experiment/pulse/kind.c", 'static const char *again = "pulse";\n'),
    ("header", "src/core/text.c", "const char *ifit_stray(int a,\n    int b) { return 0; }\n"),
    ("header", "src/core/other.c", "void ifit_say(const char *format, ...) {}\n"),
]


def check(added: dict[str, str], *paths: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as root:
        for name in SOUND.keys() | added.keys():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(SOUND.get(name, "") + added.get(name, ""))
        return subprocess.run([sys.executable, SCRIPT, "--root", root, *paths], capture_output=True, text=True,
                              check=False)


class Structure(unittest.TestCase):
    def test_a_sound_tree_passes(self) -> None:
        run = check({})
        self.assertEqual((run.returncode, run.stdout, run.stderr), (0, "", ""))

    def test_each_fault_is_found_at_its_line(self) -> None:
        for rule, name, text in FAULTS:
            with self.subTest(name=name, text=text):
                run = check({name: text})
                line = SOUND.get(name, "").count("\n") + 1
                self.assertEqual(run.returncode, 1)
                self.assertRegex(run.stdout, rf"\A{name}:{line}: {rule}: .*\n\Z")

    def test_a_cycle_through_source_files_is_found(self) -> None:
        ring = {f"src/sim/{name}.h": "" for name in "abc"}
        ring |= {f"src/sim/{name}.c": f'#include "sim/{used}.h"\n' for name, used in ("ab", "bc", "ca")}
        self.assertIn("src/sim/a.c:1: cycle: sim/a -> sim/b -> sim/c -> sim/a\n", check(ring).stdout)
        self.assertEqual(check({**ring, "src/sim/c.c": ""}).returncode, 0)

    def test_one_folder_can_be_checked(self) -> None:
        fault = {"src/solve/search.h": '#include "law/law.h"\n'}
        self.assertEqual([check(fault, path).returncode for path in ("src/solve", "src/core", "src/sol")], [1, 0, 2])


if __name__ == "__main__":
    unittest.main()

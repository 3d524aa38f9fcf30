"""Adds enumerators to copies of the C++ headers, and checks that the C library's mapping then refuses to compile.

    constants_test.py COMPILER
"""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CORE = Path(__file__).resolve().parents[2] / "core"
COMPILER = sys.argv.pop(1)


def compile_mapping(header="events.h", enum=None, new_case=None):
    """Returns the compiler's errors, with `future` added to the enum, and `new_case` to the mapping of events."""
    text = (CORE / "streaming/include/farfield/streaming" / header).read_text()
    if enum:
        text = re.sub(r"//.*", "", text)
        text, count = re.subn(rf"(enum class {enum} [^}}]*?),?\s*}};", r"\1, future };", text)
        assert count == 1
    mapping = (CORE / "capi/src/constants.h").read_text()
    if new_case:
        mapping = mapping.replace("switch (kind) {", "switch (kind) { " + new_case)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "farfield/streaming").mkdir(parents=True)
        (folder / "farfield/streaming" / header).write_text(text)
        (folder / "constants.h").write_text(mapping)
        includes = [f"-I{path}" for path in [folder, *CORE.glob("*/include")]]
        result = subprocess.run([COMPILER, "-std=c++20", "-fsyntax-only", *includes, "-x", "c++", "-"],
                                input='#include "constants.h"', capture_output=True, text=True)
    return result.stderr if result.returncode else ""


class NewEnumerator(unittest.TestCase):
    def test_compiles_with_a_constant_of_its_own(self):
        self.assertEqual(compile_mapping(enum="EventKind", new_case="case EventKind::future: return 200;"), "")

    def test_needs_a_case(self):
        self.assertRegex(compile_mapping(enum="EventKind"), "future.* not handled in switch")
        for enum in ("Progress", "Side", "RegionState"):
            self.assertRegex(compile_mapping("views.h", enum), "future.* not handled in switch")

    def test_cannot_be_a_warning_or_another_kind(self):
        for constant in ("FARFIELD_EVENT_WARNING", "FARFIELD_EVENT_FREE"):
            errors = compile_mapping(enum="EventKind", new_case=f"case EventKind::future: return {constant};")
            self.assertIn("each event kind needs its own C constant", errors)


unittest.main()

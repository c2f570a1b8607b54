"""Runs the GoogleTest programs as a second lit suite."""
import os

import lit.formats

config.name = "Hotlane-unit"
config.test_format = lit.formats.GoogleTest(".", "Tests")
config.test_source_root = config.test_exec_root = os.path.join(config.hotlane_build, "test", "unit")

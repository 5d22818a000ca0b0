import pytest

pytest.register_assert_rewrite("tests.year.editor", "tests.year.promises", "tests.year.steps")

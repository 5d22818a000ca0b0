import gc
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.desks import REPOSITORY, SAMPLE_FOLDERS, SMALL_DESK, TestDesk
from zinepress.publish.typeset.pdf_workers import PdfWorkers

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would the servers that tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)

# A test is slow if it is marked so, uses one of these fixtures, or is in one of these places.
SLOW_FIXTURES = {"browser", "built_sample"}
SLOW_PLACES = (
    "tests/actions/press/",
    "tests/publish/pdfs/",
    "tests/publish/typeset/",
    "tests/workbench/",
    "tests/year/",
    "tests/test_a_year.py",
    "tests/test_demonstration.py",
    "tests/test_faults.py",
)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of the quick run, which is -m 'not slow'")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW_PLACES) or SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
    # Every full collection would otherwise look through all the modules and tests again.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def shop():
    """One printshop for the whole run, so that WeasyPrint is loaded once."""
    with PdfWorkers() as shop:
        yield shop


@pytest.fixture
def desk(tmp_path, shop):
    """A desk with the zine `zed`, three variants, the list `vprs`, and no issues."""
    desk = TestDesk(tmp_path / "desk", shop)
    for file, content in SMALL_DESK.items():
        desk.write(file, content)
    return desk


def copy_of_sample(root, shop):
    for folder in SAMPLE_FOLDERS:
        shutil.copytree(REPOSITORY / folder, root / folder)
    for file in REPOSITORY.glob("*.yaml"):
        shutil.copy2(file, root)
    return TestDesk(root, shop)


@pytest.fixture
def sample(tmp_path, shop):
    """A copy of the repository's own desk."""
    return copy_of_sample(tmp_path / "sample", shop)


@pytest.fixture(scope="session")
def built_sample(tmp_path_factory, shop):
    """The sample desk after a full build. Tests must leave it as it is."""
    desk = copy_of_sample(tmp_path_factory.mktemp("built"), shop)
    desk.run("build")
    return desk


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not chromium:
        pytest.skip("there is no chromium on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # As long as a click waits: a busy machine is no failure.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)

"""The wheel, installed away from the checkout."""

import os
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.app import PAGES, ROOT, Server, settle


def test_the_wheel_holds_the_whole_app_under_one_name(journal, tmp_path, visit):
    def call(*command):
        return subprocess.run(command, cwd=tmp_path, env=os.environ | env, check=True, capture_output=True, text=True)

    site = tmp_path / "site"
    env = {"PYTHONPATH": str(site)}
    call(sys.executable, "-m", "build", "--outdir", "dist", ROOT)  # the wheel is built from the source archive
    call(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, *(tmp_path / "dist").glob("*.whl"))
    assert {path.name.split("-")[0] for path in site.iterdir()} == {"journal", "bin"}
    assert call(sys.executable, "-c", "from journal.config import *; print(APP_ROOT)").stdout.startswith(str(site))

    with Server(journal.home, "demo", program=[site / "bin/journal"], cwd=tmp_path, env=env) as server:
        page = visit(server.url)
        for name in PAGES:
            page.goto(f"{server.url}/{name}")
            settle(page)
            expect(page.get_by_text("A simulated year")).to_be_visible()
            expect(page.get_by_text("Something went wrong")).to_have_count(0)
        assert (
            page.evaluate("getComputedStyle(document.querySelector('.stApp')).backgroundColor") == "rgb(251, 248, 243)"
        )
    assert "Traceback" not in server.log.read_text()
    assert not journal.home.exists()

"""The wheel, outside the checkout."""

import os
import re
import subprocess
import sys
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from benchmarks.rig.services import Service, free_port, is_listening, wait_for
from tests.support.remote import Program
from tests.support.site import ROOT
from yatzy.replay import replay

NOT_SHIPPED = {"benchmarks", "scripts"}


def test_the_wheel_serves_a_whole_game(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    packages = {path.parent.name for path in ROOT.glob("*/__init__.py")} - NOT_SHIPPED
    assert packages <= {name.split("/")[0] for name in ZipFile(wheel).namelist()}
    home, port = tmp_path / "installed", free_port()
    install = ["install", "--quiet", "--no-index", "--no-deps", "--target", home, wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)

    environment = {"PYTHONPATH": str(home), "HOME": str(tmp_path), "PATH": os.defpath}
    site = Service(
        "yatzy",
        [sys.executable, home / "bin/yatzy", "serve", "--port", port],
        tmp_path / "log",
        lambda: is_listening(port) and "Yatzy is at" in (tmp_path / "log").read_text(),
        cwd=tmp_path,
        env=environment | {"YATZY_BOT_STEP_SECONDS": "0.01"},
    )
    site.url = f"http://127.0.0.1:{port}"
    site.start()
    try:
        ada = Program(site)
        game = ada.start("bots", level="hard")
        while wait_for(lambda: (now := ada.record(game))["to_move"] != 1 and now)["to_move"] == 0:
            ada.move(game, "roll")
            box = replay(ada.record(game)).position.fills()[0].box
            ada.move(game, "score", box=box, confirm=1)
        assert replay(ada.record(game)).is_finished
        styles = re.findall(r'href="(/static/[^"]+)"', ada.http.get(game).text)
        assert {ada.http.get(style).status_code for style in styles} == {200}
        assert "Hytte" in ada.http.get("/rules/maxi/", headers={"Accept-Language": "no"}).text
    finally:
        site.stop()
    assert list(tmp_path.rglob("yatzy/yatzy.db")), "Its data goes in the user's own folder."

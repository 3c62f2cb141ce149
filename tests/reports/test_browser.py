"""The pages in a real browser, at desktop and phone widths. Each is put in a frame and measured."""

import json
import os
import re
import shutil
import subprocess
from html import escape, unescape

import pytest

from tests.reports.samples import publish, rule_line, tally_of
from verifier.checker import Checker
from verifier.vocabulary import Layout, State, Step

PAGES = {"index": 0, "sound": 3, "refuted": 2, "jigsaw": 1, "large": 1}
"""With the number of pictures on each."""
DESKTOP, PHONE = 1280, 360

MEASURE = """<script>onload = () => {
  const all = (node, selector) => [...node.querySelectorAll(selector)];
  const box = node => node.getBoundingClientRect();
  document.body.textContent = JSON.stringify(all(document, "iframe").map(frame => {
    const page = frame.contentDocument, pictures = all(page, "svg");
    return {
      page: frame.name,
      width: +frame.width,
      overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
      tops: pictures.map(svg => box(svg).top),
      smallest: Math.min(99, ...all(page, "svg text").map(text => box(text).height)),
      clipped: pictures.some(svg => all(svg, "text").some(text => box(text).right > box(svg).right)),
      shown: page.body.innerText,
    };
  }));
}</script>"""


def measure(folder, chromium):
    sources = {page: escape((folder / f"{page}.html").read_text()) for page in PAGES}
    frames = [
        f'<iframe name="{page}" width="{width}" srcdoc="{source}"></iframe>'
        for page, source in sources.items()
        for width in (DESKTOP, PHONE)
    ]
    harness = folder / "harness.html"
    harness.write_text(f'<!doctype html><meta charset="utf-8">{MEASURE}{"".join(frames)}')
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-sync"
    flags += " disable-component-update dump-dom" + " no-sandbox" * (os.geteuid() == 0)
    command = [chromium, *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={folder / 'profile'}"]
    done = subprocess.run(
        [*command, harness.as_uri()], capture_output=True, text=True, timeout=240, check=True
    )
    return json.loads(unescape(re.search("<body>(.*)</body>", done.stdout, re.DOTALL)[1]))


def test_pages_fit_and_are_legible(tmp_path):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if "CI" in os.environ else pytest.skip)("needs chromium on PATH")
    cases = {"sound": "x-wing-proved-1", "refuted": "x-wing-refuted-1", "jigsaw": "jigsaw-rectangle-proved-1"}
    tally = tally_of(cases | {"long" * 75: "x-wing-unjustified-1"}, expected=["silent"])
    layout = Layout.of(16)
    state = State.of(layout, [*range(1, 16)] + [0] * 241)
    step = Step.of(layout, place=[(15, 16)], cells=[15])._replace(technique="large")
    tally.add(state, step, Checker().check(state, step))

    seen = measure(publish(tmp_path, tally, [rule_line("sound")], arguments=["puzzles.txt"]), chromium)

    assert len(seen) == 2 * len(PAGES)
    for view in seen:
        where = view["page"], view["width"]
        assert view["overflow"] == 0, where
        assert len(view["tops"]) == PAGES[view["page"]], where
        assert view["smallest"] >= (7 if view["width"] == PHONE else 11), where
        assert not view["clipped"], where
        assert ("untested" if view["page"] == "index" else view["page"]) in view["shown"], where
        if view["page"] == "refuted":
            state_top, witness_top = view["tops"]
            assert (state_top == witness_top) == (view["width"] == DESKTOP), where

import doctest
import re

import pytest

from tests.support.site import ROOT

PAGES = [ROOT / "README.md", *sorted([*ROOT.glob("docs/*.md"), *ROOT.glob("tests/*/*.md")])]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
IMPORT = re.compile(r"^ *(from [\w.]+ import \w|import [\w.]+$)", re.MULTILINE)


def faults_in_examples(text):
    """Python that is not written as `>>>` examples, and those that give something else."""
    scripts = [code for kind, code in FENCED.findall(text) if kind.startswith("py")]
    faults = [f"Not run: {code}" for code in scripts if not code.lstrip().startswith(">>>")]
    faults += [f"Not run: {found[0]}" for found in IMPORT.finditer(text)]
    # Without its fences, a block's last line needs no blank one after it.
    examples = doctest.DocTestParser().get_doctest(FENCED.sub(r"\n\2", text), {}, "page", None, 0)
    faults += [f"Not run: {example.source}" for example in examples.examples if is_skipped(example)]
    doctest.DocTestRunner(verbose=False).run(examples, out=faults.append)
    return faults


def is_skipped(example):
    return example.options.get(doctest.SKIP)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_runs_and_gives_what_the_page_says(page):
    assert faults_in_examples(page.read_text()) == []


@pytest.mark.parametrize(
    "example",
    [
        "```python\n>>> 1 + 1\n3\n```",
        "```python\n>>> 1 / 0\n```",
        "```python\n>>> 1 + 1  # doctest: +SKIP\n```",
        "```python\nprint(2)\n```",
        "    from yatzy import pad",
    ],
)
def test_a_wrong_or_unrun_example_would_be_noticed(example):
    assert len(faults_in_examples(f"```python\n>>> 1 + 1\n2\n```\n\n{example}\n")) == 1


def dead_links(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            yield f"{file}#{anchor}"


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert list(dead_links(page)) == []


def test_a_dead_link_would_be_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("## A guest's games\n[a](page.md#a-guests-games) [b](#gone) [c](gone.md)")
    assert list(dead_links(page)) == ["#gone", "gone.md#"]

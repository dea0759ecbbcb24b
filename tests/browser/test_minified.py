"""Browsers get minified files, which must mean what their sources do."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from rcssmin import cssmin

# A value with var() keeps its spelling, so spaces that mean nothing are dropped from values.
READ_RULES = r"""(css) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    const tight = (text) =>
        text.replace(/\s+/g, " ").replace(/ ?([,/*:]) ?|(\() | (\))/g, "$1$2$3");
    const read = (rule) => [
        rule.selectorText ?? tight(rule.conditionText ?? rule.name ?? rule.keyText ?? ""),
        tight(rule.style?.cssText ?? ""),
        ...[...(rule.cssRules ?? [])].flatMap(read),
    ];
    return [...sheet.cssRules].flatMap(read);
}"""
TEMPLATE_IN_TEMPLATE = re.compile(r"\$\{[^}]*`")


def sources(suffix):
    found = (item for finder in finders.get_finders() for item in finder.list([]))
    return {
        name: Path(storage.path(name)).read_text()
        for name, storage in found
        if name.endswith(suffix)
    }


@pytest.fixture
def changed_by_minifying(browser):
    def changed(css):
        minified = page.evaluate(READ_RULES, cssmin(css))
        return [part for part in page.evaluate(READ_RULES, css) if part not in minified]

    with browser.new_page() as page:
        yield changed


def test_chromium_reads_the_same_rules_from_every_minified_stylesheet(changed_by_minifying):
    """In a nested rule the minifier takes `p :is` for a property. Write `p *:is` there."""
    spoilt = "a { & p :is(b, i) { color: red; } }"
    assert changed_by_minifying(spoilt) == ["& p :is(b, i)"]
    changes = {name: changed_by_minifying(css) for name, css in sources(".css").items()}
    assert "css/base.css" in changes
    assert {name: parts for name, parts in changes.items() if parts} == {}


def test_no_script_nests_template_strings():
    """The minifier would take the inner one for code, and drop its spaces."""
    own = {name: text for name, text in sources(".js").items() if name.startswith("js/")}
    assert own
    assert [name for name, text in own.items() if TEMPLATE_IN_TEMPLATE.search(text)] == []

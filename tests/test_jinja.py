"""What the engines for `.jinja` templates do beyond Jinja's defaults."""

import pytest
from django.template import Context, Template, engines
from django.utils import translation
from jinja2 import TemplateSyntaxError, UndefinedError

from accounts.labels import Label


def rendered(source, **context):
    return engines["en"].from_string(source).render(context)


def test_lines_are_joined_but_attributes_and_elements_kept_apart():
    source = """<p id="a"
      {% if 2 > 1 %}hidden{% endif %}>
      <b>{{ text }}</b>
      <i>3</i>
    </p>"""
    assert rendered(source, text="1\n 2") == '<p id="a" hidden><b>1\n 2</b> <i>3</i></p>'


def test_values_and_fixed_words_are_escaped():
    assert rendered("{{ name }}{{ _('<i>') }}", name='<b">') == "&lt;b&#34;&gt;&lt;i&gt;"


def test_an_unknown_name_and_a_message_that_is_not_fixed_are_errors():
    with pytest.raises(UndefinedError):
        rendered("{% if misspelt %}{% endif %}")
    with pytest.raises(TemplateSyntaxError):
        rendered("{{ _(words) }}", words="Close")


def test_django_templates_share_the_macros_in_each_language():
    page = Template('{% dialog_head "menu" heading %}{% name_label label %}')
    for language, close in (("en", "Close"), ("sv", "Stäng"), ("en", "Close")):
        with translation.override(language):
            html = page.render(Context({"heading": "<b>", "label": Label("<i>")}))
        assert f'aria-label="{close}"' in html
        assert ">&lt;b&gt;</h2>" in html
        assert '<span class="name-head">&lt;i&gt;</span>' in html

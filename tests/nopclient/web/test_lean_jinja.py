"""The lean environment draws and escapes just as Jinja's own does."""

import jinja2

from nopclient.web.lean_jinja import LeanEnvironment

TEMPLATES = {
    "parts": "{% macro row(text) %}<li>{{ twice(text) }}{{ caller() }}</li>{% endmacro %}",
    "page": """{% import "parts" as parts %}{% block list %}{{ twice("<") }}{% for name in names %}
        {%- call parts.row(text=name) %}{{ loop.cycle(name) }}{% endcall %}
    {%- endfor %}{% endblock %}""",
}


def test_macros_loops_and_blocks_come_out_the_same():
    for kind in (jinja2.Environment, LeanEnvironment):
        environment = kind(loader=jinja2.DictLoader(TEMPLATES), autoescape=True)
        environment.globals["twice"] = lambda text: 2 * text
        drawn = environment.get_template("page").render(names=["<b>"])
        assert drawn == "&lt;&lt;<li>&lt;b&gt;&lt;b&gt;&lt;b&gt;</li>"

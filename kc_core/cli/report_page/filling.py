"""Fills the pages' templates. A page has no script and fetches nothing, and every value is escaped."""

import jinja2
from markupsafe import Markup

from kc_core.exports.records import counted
from kc_core.java.patterns import readable
from kc_core.mastery.measure import DEFINITION
from kc_core.presentation import cells, legend
from kc_core.terminal import printable


def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(percent=legend.percent, readable=readable, counted=counted)
    environment.globals.update(legend=legend, cells=cells, definition=DEFINITION)
    return environment.get_template(name)


def _printable(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value

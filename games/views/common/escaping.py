"""Jinja's escaping, without the copy that it makes of every value that is already markup.

A table is dozens of finished parts, and those copies would be a fifth of a frame's cost. That is only 2% of a
move's, but the benchmark `cpu-revision` has no room to lose it.
"""

import markupsafe
from django.utils.safestring import SafeString
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame


def escape(value: object) -> str:
    if type(value) is markupsafe.Markup or type(value) is SafeString:
        return value
    if type(value) is int or (type(value) is str and (value.isalnum() or not value)):
        return str(value)
    return markupsafe.escape(value)


class Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        """A compiled template is a module, in which this name then replaces Jinja's own."""
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")

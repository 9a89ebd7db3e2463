"""Jinja without two of its costs, which together were a fifth of drawing a table."""

from collections.abc import Callable, MutableMapping
from typing import Any

import jinja2.runtime


class _DirectContext(jinja2.runtime.Context):
    """Calls what a template calls, without first asking whether it wants a context passed in."""

    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if kwargs:
            # Compiled templates add these to a call inside a loop or a block.
            kwargs.pop("_loop_vars", None)
            kwargs.pop("_block_vars", None)
        return function(*args, **kwargs)


class LeanEnvironment(jinja2.Environment):
    """An environment for templates whose global functions need no `pass_context` or its like."""

    context_class = _DirectContext

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each `import` walks them, which is slow in the usual `ChainMap`."""
        return dict(super().make_globals(d))

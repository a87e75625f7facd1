"""An offline evaluator of legal opinions.

`__init__.pyi` lists the whole public API: each command as a typed function, and the types that go in or come out.
Every module inside the package is private. A name is imported when it is first used, so that start-up stays short.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

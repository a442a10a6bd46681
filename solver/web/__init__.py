"""The solver as a JSON service, and the page that uses it."""

from solver.web._service import answer
from solver.web._wsgi import app

__all__ = ["answer", "app"]

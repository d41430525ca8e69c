from workbench import run

__all__ = ["run"]

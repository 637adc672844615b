"""This package plays vintage mine games on an emulated Apple II.

The command line is its only public interface.
"""

__version__ = "4.0.0"

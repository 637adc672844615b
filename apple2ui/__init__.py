"""Vintage mine games on an emulated Apple II. The command line is the only public interface."""

__version__ = "3.0.0"

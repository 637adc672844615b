"""This package reads the command line, and runs the command that it names.

`main` is the entry point, `arguments` lists the commands, and most commands have a module of their
own. A host is where the emulated machine is shown: a window, a terminal, a script, a BBS door or a
browser.
"""

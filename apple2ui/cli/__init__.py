"""The command line: reads the arguments and joins a program to a host."""

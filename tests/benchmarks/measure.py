"""Timing and reporting, shared by the benchmarks."""

import time
from statistics import median


def milliseconds(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def medians(rounds, *measures):
    """Taken in turn, so that a busy moment falls on all alike."""
    return [
        median(taken)
        for taken in zip(*([m() for m in measures] for _ in range(rounds)), strict=True)
    ]


def heading(peer="baseline"):
    print(f"\n| measure | ours | {peer} | ratio |\n| --- | --- | --- | --- |")


def compare(measure, ours, theirs, unit):
    figures = " | ".join(f"{float(f'{value:.3g}'):g} {unit}" for value in (ours, theirs))
    print(f"| {measure} | {figures} | {ours / theirs:.3g} |", flush=True)


def report(measure, ours):
    print(f"| {measure} | {ours} | | |", flush=True)

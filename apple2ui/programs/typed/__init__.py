"""Zack Romasz and Genevieve Veres's terminal MineSweeper, where every move is typed."""

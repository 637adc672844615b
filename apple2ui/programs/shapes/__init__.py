"""Charles A. Hardy's Mine Field (1991), on boards shaped like things."""

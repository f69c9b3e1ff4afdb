"""`linksift replace`: moves in, a plan for each file out, and the one step that carries a plan out."""

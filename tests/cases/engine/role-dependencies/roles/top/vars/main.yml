{top_var: top, both: top}

{base_var: base, both: base}

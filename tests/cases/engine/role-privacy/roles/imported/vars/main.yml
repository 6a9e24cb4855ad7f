imported_var: var

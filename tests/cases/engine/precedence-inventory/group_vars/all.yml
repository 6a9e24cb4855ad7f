v3: all-file
v4: all-file

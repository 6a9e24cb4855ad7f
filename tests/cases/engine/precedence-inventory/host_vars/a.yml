v8: host-file
v9: host-file

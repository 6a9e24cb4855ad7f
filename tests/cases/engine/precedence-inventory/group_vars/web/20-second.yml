v5: web-file-second
v6: web-file-second

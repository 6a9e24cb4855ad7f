v4: web-file-first
v5: web-file-first

"""The part of `ansible.*` and `jinja2` that plugins commonly use. imports.py says where each name is found."""

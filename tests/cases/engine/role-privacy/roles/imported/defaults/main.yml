imported_default: default

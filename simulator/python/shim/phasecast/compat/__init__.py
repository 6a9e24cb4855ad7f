"""The Python that plugins were written for: version 2.7, with the libraries of a RHEL 7 host."""

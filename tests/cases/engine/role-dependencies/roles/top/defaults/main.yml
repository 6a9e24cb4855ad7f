shared: top

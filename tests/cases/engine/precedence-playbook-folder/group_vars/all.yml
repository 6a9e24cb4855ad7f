x: outer-all

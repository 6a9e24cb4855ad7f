{v0: default, v1: default}

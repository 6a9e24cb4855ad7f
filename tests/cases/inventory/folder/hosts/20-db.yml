db:
  hosts:
    a: {x: 2}
    b:

- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: nothing runs}
  - no_such_module: {x: 1}

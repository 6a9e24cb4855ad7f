- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: nothing runs}
- hosts: all
  gather_facts: false
  taks: []

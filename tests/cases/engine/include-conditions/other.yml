- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: imported play}

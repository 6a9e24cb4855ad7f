- hosts: all
  gather_facts: false
  vars: {y: play}
  tasks:
  - debug: {msg: "{{ [x, y, z] }}"}

- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: "{{ [v1, v2, v3, v4, v5, v6, v7, v8, v9] }}"}
  - debug: {msg: "{{ [depth, sibling, priority] }}"}

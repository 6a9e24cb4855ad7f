- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: runs}
  - {include_role: {name: absent}, when: inventory_hostname == 'a'}
  - debug: {msg: after}

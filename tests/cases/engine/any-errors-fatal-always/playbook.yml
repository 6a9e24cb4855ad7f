- hosts: all
  gather_facts: false
  tasks:
  - {fail: {msg: not fatal}, when: inventory_hostname == 'c'}
  - any_errors_fatal: true
    block:
    - {fail: {msg: fatal}, when: inventory_hostname == 'a'}
    - debug: {msg: rest of the block}
    always:
    - debug: {msg: always}
  - debug: {msg: after}

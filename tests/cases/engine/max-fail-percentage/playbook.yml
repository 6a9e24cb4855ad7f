- hosts: all
  gather_facts: false
  max_fail_percentage: 25
  tasks:
  - {fail: {msg: a quarter}, when: inventory_hostname == 'a'}
  - debug: {msg: goes on}
  - {fail: {msg: a half}, when: inventory_hostname == 'b'}
  - debug: {msg: never}
- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: next play}

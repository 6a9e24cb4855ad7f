- hosts: all
  gather_facts: false
  any_errors_fatal: true
  tasks:
  - {fail: {msg: ignored}, ignore_errors: true, when: inventory_hostname == 'a'}
  - block:
    - {fail: {msg: rescued}, when: inventory_hostname == 'a'}
    - debug: {msg: rest of the block}
    rescue:
    - debug: {msg: rescue}
  - debug: {msg: goes on}
  - {fail: {msg: fatal}, when: inventory_hostname == 'b'}
  - debug: {msg: never}
- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: next play}

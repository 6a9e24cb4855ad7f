- hosts: all
  gather_facts: false
  tasks:
  - block:
    - block:
      - {fail: {msg: inner}, when: inventory_hostname != 'c'}
      always:
      - debug: {msg: inner always}
    - debug: {msg: after the inner block}
    rescue:
    - {fail: {msg: in the rescue}, when: inventory_hostname == 'a'}
    - debug: {msg: rescued}
    always:
    - debug: {msg: outer always}
    - {fail: {msg: in always}, when: inventory_hostname == 'c'}
    - debug: {msg: end of always}
  - debug: {msg: "{{ ansible_play_hosts }}"}
- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: next play}

- hosts: all
  gather_facts: false
  tasks:
  - {debug: {msg: unchanged}, notify: nobody}
  - {debug: {msg: changed}, changed_when: true, notify: nobody}
  - debug: {msg: never}

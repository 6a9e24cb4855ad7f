- hosts: all
  gather_facts: false
  tasks:
  - meta: noop
  - {meta: end_host, when: inventory_hostname == 'a'}
  - debug: {msg: after end_host}
  - {meta: end_play, when: false}
  - {fail: {msg: out}, when: inventory_hostname == 'b'}
  - meta: clear_host_errors
  - debug: {msg: after clear_host_errors}
- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: second play}
  - {meta: end_play, when: inventory_hostname == 'a'}
  - debug: {msg: never}
- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: third play}

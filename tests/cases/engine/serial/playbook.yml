- hosts: all
  gather_facts: false
  serial: 2
  handlers:
  - {name: h, debug: {msg: handled}, run_once: true}
  tasks:
  - debug: {msg: "{{ [ansible_play_batch, ansible_play_hosts, play_hosts] }}"}
    run_once: true
    changed_when: true
    notify: h
- hosts: all
  gather_facts: false
  serial: [1, "50%"]
  order: reverse_sorted
  tasks:
  - {debug: var=ansible_play_batch, run_once: true}
- hosts: all
  gather_facts: false
  serial: "{{ size | default(2) }}"
  tasks:
  - {fail: {msg: down}, when: "inventory_hostname in ['a', 'c', 'd']"}
  - debug: var=ansible_play_hosts
- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: a whole batch failed}

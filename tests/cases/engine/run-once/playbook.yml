- hosts: all
  gather_facts: false
  tasks:
  - {set_fact: {chosen: "{{ inventory_hostname }}"}, run_once: true, register: r}
  - debug: {msg: "{{ [chosen, r.ansible_facts.chosen] }}"}
  - {debug: {msg: only b}, run_once: true, when: inventory_hostname == 'b', register: skipped}
  - debug: var=skipped.skipped
  - run_once: true
    block:
    - debug: {msg: in a block}
  - {fail: {msg: a leaves}, when: inventory_hostname == 'a'}
  - {debug: {msg: "now {{ inventory_hostname }}"}, run_once: true}
  - {fail: {msg: for all}, run_once: true}
  - debug: {msg: never}
- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: next play}

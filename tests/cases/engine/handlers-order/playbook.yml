- hosts: all
  gather_facts: false
  handlers:
  - {name: first, debug: {msg: first}, changed_when: true, notify: third}
  - {name: second, debug: {msg: second}, listen: topic}
  - {name: third, debug: {msg: third}}
  - {name: fourth, debug: {msg: fourth}, listen: [topic, other], when: inventory_hostname == 'a'}
  - {name: unused, debug: {msg: unused}}
  pre_tasks:
  - {debug: {msg: pre}, changed_when: true, notify: third}
  tasks:
  - {debug: {msg: one}, changed_when: true, notify: [topic, second]}
  - {debug: {msg: two}, changed_when: inventory_hostname == 'b', notify: first}
  - {debug: {msg: unchanged}, notify: unused}
  post_tasks:
  - {debug: {msg: post}, changed_when: item == 2, loop: [1, 2], notify: other}

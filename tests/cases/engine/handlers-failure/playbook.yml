- hosts: a,b
  gather_facts: false
  handlers:
  - {name: h, debug: {msg: handled}}
  tasks:
  - {debug: {msg: change}, changed_when: true, notify: h}
  - {fail: {msg: before the handler}, when: inventory_hostname == 'a'}
- hosts: b,c
  gather_facts: false
  force_handlers: true
  handlers:
  - {name: h, debug: {msg: forced}}
  tasks:
  - {debug: {msg: change}, changed_when: true, notify: h}
  - {fail: {msg: before the handler}, when: inventory_hostname == 'c'}
- hosts: b,d
  gather_facts: false
  handlers:
  - {name: h, fail: {msg: in the handler}, when: inventory_hostname == 'd'}
  - {name: after, debug: {msg: after}}
  tasks:
  - {debug: {msg: change}, changed_when: true, notify: [h, after]}
  post_tasks:
  - debug: {msg: post}

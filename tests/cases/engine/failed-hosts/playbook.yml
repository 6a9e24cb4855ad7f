- hosts: all
  gather_facts: false
  tasks:
  - {fail: {msg: out}, when: inventory_hostname == 'a'}
- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: "{{ [ansible_play_hosts, ansible_play_hosts_all, groups.all] }}"}
- hosts: a
  gather_facts: false
  tasks:
  - debug: {msg: only a failed host}
- hosts: nobody
  gather_facts: false
  tasks:
  - debug: {msg: no host}
- hosts: b
  gather_facts: false
  tasks:
  - fail: {msg: every host of this play}
- hosts: c
  gather_facts: false
  tasks:
  - debug: {msg: next play}

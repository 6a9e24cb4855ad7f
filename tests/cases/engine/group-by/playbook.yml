- hosts: all
  gather_facts: false
  tasks:
  - group_by: {key: "kind {{ 'first' if inventory_hostname == 'a' else 'rest' }}", parents: [kinds]}
  - {group_by: key=picked, when: inventory_hostname != 'b'}
  - {group_by: key=picked, when: inventory_hostname == 'a'}
  - debug: {msg: "{{ [group_names, groups.kinds | sort, loaded | default('-')] }}"}
- hosts: picked
  gather_facts: false
  order: sorted
  tasks:
  - debug: var=ansible_play_hosts

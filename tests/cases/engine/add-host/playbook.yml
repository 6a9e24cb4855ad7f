- hosts: all
  gather_facts: false
  tasks:
  - add_host: {name: "new-{{ inventory_hostname }}", groups: "added,second", colour: red, ansible_connection: local}
  - add_host: {hostname: "{{ item }}", group: [chosen], position: "{{ item | upper }}"}
    loop: [b, a]
    changed_when: false
  - add_host: name=ported:2222 ansible_connection=local
  - {add_host: {name: skipped}, when: inventory_hostname == 'b'}
  - debug: {msg: "{{ [groups.added, groups.chosen, groups.all | sort, group_names, position, hostvars.ported.ansible_ssh_port] }}"}
- hosts: added:chosen
  gather_facts: false
  tasks:
  - debug: {msg: "{{ [colour | default('-'), from_group | default('-'), group_names, ansible_play_hosts] }}"}

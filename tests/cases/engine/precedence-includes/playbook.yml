- hosts: all
  gather_facts: false
  tasks:
  - set_fact: {x: fact}
  - {import_tasks: show.yml, vars: {x: import, y: import}}
  - {include_tasks: show.yml, vars: {x: include, y: include}}
  - {import_role: {name: r}, vars: {x: import-role, y: import-role, z: import-role}}
  - {include_role: {name: r}, vars: {x: include-role, y: include-role, z: include-role}}
  - vars: {x: block, y: block, z: block}
    block:
    - include_tasks: show.yml
    - include_role: {name: r}
  - {include_tasks: outer.yml, vars: {x: outer, z: outer}}
- import_playbook: other.yml
  vars: {y: import-playbook, z: import-playbook}

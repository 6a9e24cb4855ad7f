- hosts: all
  gather_facts: false
  vars: {v2: play, v3: play, v4: play, v5: play, v6: play, v7: play, v8: play, v9: play, v10: play}
  vars_files: [first.yml, ["absent-{{ v2 }}.yml", "{{ v2 }}-second.yml"]]
  pre_tasks:
  - set_fact: {v8: fact, v9: fact, v10: fact}
  - include_vars: included.yml
  roles:
  - {role: show, v9: parameter, v10: parameter}
  tasks:
  - {name: After the role, debug: {msg: "{{ [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, second] }}"}}

- hosts: all
  gather_facts: false
  roles:
  - {role: top, flavour: given}
  - other
  tasks:
  - debug: {msg: "{{ [shared, base_default, base_var, flavour | default('unset')] }}"}

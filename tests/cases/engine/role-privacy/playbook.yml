- hosts: all
  gather_facts: false
  tasks:
  - &show {debug: {msg: "{{ [imported_default | default('-'), imported_var | default('-'), hidden | default('-'), shown | default('-')] }}"}}
  - include_role: {name: hidden}
  - *show
  - include_role: {name: shown, public: true}
  - *show
  - {import_role: {name: imported}, when: false}
  - *show
- hosts: all
  gather_facts: false
  tasks:
  - *show

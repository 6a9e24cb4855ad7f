- hosts: web:&prod
  gather_facts: false
  tasks: &show
  - {debug: var=ansible_play_hosts, run_once: true}
- hosts: "all:!web"
  gather_facts: false
  tasks: *show
- hosts: web[0]:db[-1]
  gather_facts: false
  tasks: *show
- hosts: "~w[13]"
  gather_facts: false
  tasks: *show
- hosts: [db, "w*"]
  gather_facts: false
  tasks: *show
- hosts: "{{ groups.db | union(['w2']) }}"
  gather_facts: false
  tasks: *show
- hosts: "{{ target | default('web[1:]') }}"
  gather_facts: false
  tasks: *show
- hosts: "all:!all"
  gather_facts: false
  tasks: *show

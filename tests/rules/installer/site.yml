- name: Master
  hosts: masters
  tasks:
    - import_role: { name: cluster, tasks_from: master }

- name: Load balancer
  hosts: lb
  tasks:
    - copy:
        dest: /etc/haproxy/haproxy.cfg
        content: "frontend api\n  bind *:{{ openshift_master_api_port | default(8443) }}\n"

- name: Node
  hosts: nodes
  tasks:
    - import_role: { name: cluster, tasks_from: node }

- name: Hosted
  hosts: masters[0]
  tasks:
    - import_role: { name: cluster, tasks_from: hosted }

# The model joins the nodes of the inventory when it is first asked for them, and calls the cluster new once it has certificates.
- command: oc get nodes

- command: oc adm ca create-master-certs --cert-dir=/etc/origin/master

- template: { src: hosted.yaml.j2, dest: /tmp/hosted.yaml }

- command: oc apply -n default -f /tmp/hosted.yaml

- name: Install the event router
  command: echo
  when:
    - openshift_logging_install_logging | bool
    - openshift_logging_install_eventrouter | default(false)

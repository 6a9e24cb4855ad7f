- command: oc get nodes

- template: { src: hosted.yaml.j2, dest: /tmp/hosted.yaml }

- command: oc apply -n default -f /tmp/hosted.yaml

- name: Install the event router
  command: echo
  when:
    - openshift_logging_install_logging | bool
    - openshift_logging_install_eventrouter | default(false)

- template: { src: node-config.yaml.j2, dest: /etc/origin/node/node-config.yaml }

- command: echo {{ openshift_node_group_name }} {{ openshift_docker_options | default('') }}

- template: { src: master-config.yaml.j2, dest: /etc/origin/master/master-config.yaml }

- copy: { content: '{{ openshift_master_ldap_ca }}', dest: /etc/origin/master/corp_ldap_ca.crt }
  when: openshift_master_ldap_ca is defined

- copy:
    content: "[origin]\nbaseurl=http://mirror.centos.org/origin\n"
    dest: /etc/yum.repos.d/origin.repo
  when: openshift_enable_origin_repo | bool

- name: Hand the control host a task
  command: echo {{ etcd_ip | default('') }} {{ openshift_cloudprovider_kind | default('') }} {{ openshift_use_openshift_sdn }}
  delegate_to: localhost

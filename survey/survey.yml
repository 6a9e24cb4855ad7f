# Asks each host what a prediction would otherwise assume, and changes nothing on any of them.
#
#   ansible-playbook -i INVENTORY survey.yml
#
# It needs Ansible 2.4 or later, and the library folder beside it. The answers go to survey.json beside it, or to the
# absolute path in phasecast_survey_file. They hold no secret. Import them with "phasecast facts import".
---
- name: Survey the site
  # With the control host in it, the play reaches its last task even where no other host answers.
  hosts: all:localhost
  gather_facts: false
  vars:
    survey_is_target: '{{ inventory_hostname in groups.all }}'
    survey_first_host: '{{ (groups.masters | default([]) + groups.all) | first }}'
    survey_has_login: '{{ oreg_auth_user is defined and oreg_auth_password is defined }}'
    survey_is_enterprise: "{{ 'enterprise' in openshift_deployment_type | default(deployment_type | default('')) }}"
    survey_default_url: "{{ 'registry.redhat.io/' if survey_is_enterprise | bool and survey_has_login | bool else '' }}"
    survey_registry: "{{ (oreg_url | default(survey_default_url)).split('/')[0] }}"
    survey_names:
      - "{{ openshift_master_cluster_hostname | default('') }}"
      - "{{ 'phasecast.' ~ openshift_master_default_subdomain if openshift_master_default_subdomain is defined else '' }}"
  tasks:
    # The next task hides its result, so this one shows why a host does not answer.
    - name: Log in
      ping:
      register: survey_ping
      ignore_errors: true

    - name: Gather facts
      setup:
        gather_subset: '!facter,!ohai'
      register: survey_setup
      become: false
      # The environment and the local facts may hold secrets.
      no_log: true
      ignore_errors: true

    - name: Ask about names, NetworkManager, Docker and repositories
      phasecast_survey:
        subject: host
        fqdn: '{{ survey_setup.ansible_facts.ansible_fqdn }}'
        names: '{{ survey_names }}'
        yum_folder: "{{ phasecast_survey_yum_folder | default('/etc') }}"
      register: survey_host
      when: survey_is_target | bool and 'ansible_fqdn' in survey_setup.ansible_facts | default({})
      ignore_errors: true

    - name: Try the registry
      phasecast_survey:
        subject: registry
        registry: '{{ survey_registry }}'
        # One host logs in, so that a wrong password cannot lock the account.
        user: "{{ oreg_auth_user if survey_has_login | bool and inventory_hostname == survey_first_host else '' }}"
        password: "{{ oreg_auth_password if survey_has_login | bool and inventory_hostname == survey_first_host else '' }}"
        certificates: "{{ phasecast_survey_certificates | default('/etc/docker/certs.d') }}"
      register: survey_registry_answer
      when: survey_is_target | bool and ('.' in survey_registry or ':' in survey_registry)
      no_log: true
      ignore_errors: true

    - name: Keep the registry's name
      set_fact:
        survey_registry_name: '{{ survey_registry }}'
      when: survey_registry_answer.answers is defined

    - name: Finish on the control host
      when: inventory_hostname == 'localhost'
      become: false
      vars:
        ansible_become: false
        ansible_connection: local
      block:
        - name: Look for the tools that the installer runs here
          phasecast_survey:
            subject: tools
          register: survey_tools

        - name: Write the answers
          template:
            src: answers.json.j2
            dest: "{{ phasecast_survey_file | default(playbook_dir ~ '/survey.json') }}"
            mode: '0600'
          check_mode: false

- hosts: all
  gather_facts: false
  ignore_errors: true
  tasks:
    - command: touch made creates=made
    - command: touch made creates=made
    - command: rm made removes=made
    - command: rm made removes=made
    - command: ls chdir=nowhere
    - command: mkdir a/b
    - command: cp nothing something
    - name: shell
      shell: '{{ item }}'
      loop:
        - mkdir -p a/b && echo one two > a/f && echo 'three  four' >> a/f
        - cat a/f | awk '{ print $2 }' | tail -n 1
        - cp -r a c; mv c/f c/g; ls c
        - grep -c o a/f
        - grep -q five a/f || echo "no five"
        - test -d a/f
        - cat a/none 2>/dev/null
        - printf '%s:' x && base64 --wrap 0 a/f
        - cut -d' ' -f1 < a/f | wc -l
        - rm -rf c/*; ls c
      register: ran
    - debug: msg={{ ran.results | map(attribute='stdout') | zip(ran.results | map(attribute='rc')) | map('list') | list }}
    - command: mktemp -d {{ playbook_dir }}/tmp-XXXXXX
      register: temporary
    - command: ls {{ temporary.stdout }}/none
    - debug: msg={{ temporary.stdout | basename | length }}

Name: openshift-ansible
Version: 3.11.0

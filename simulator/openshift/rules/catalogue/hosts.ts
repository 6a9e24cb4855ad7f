import { error, warning } from './entry'

export const HOST_FINDINGS = {
  'no-host-matched': error(
    'The plays match no host of the inventory, so Ansible ends without an error and installs nothing.',
    'Check that this is the right inventory, and the names of its groups.',
  ),
  'not-a-node': error(
    'A master or a GlusterFS host is missing from [nodes], so it cannot run the pods that it is there for.',
    'List it under [nodes] too.',
    'it is a master of a release before 3.9',
  ),
  'master-label-mismatch': error(
    'The hosts in [masters] are not those whose node group has the master label.',
    'Give each master a node group such as node-config-master, and give it to no other host.',
    'the pods that are meant for masters can still run',
  ),
  'group-ignored': warning(
    'This playbook does nothing with a group: its name is mistyped, or it is for a scale-up.',
    'Move its hosts to the group that was meant.',
  ),
  'group-outside-cluster': warning(
    "A group that the installer uses is not under OSEv3, so its hosts lack the cluster's variables.",
    'List it under [OSEv3:children].',
  ),
  'etcd-even': warning(
    'etcd needs a majority, so an even number of members adds a host that can fail and no safety.',
    'Use one, three or five.',
  ),
  'masters-without-shared-name': warning(
    'Several masters have no common name, so the cluster is not highly available.',
    'Put a load balancer in front of them, and give its name in openshift_master_cluster_hostname.',
  ),
  'control-host-over-ssh': warning(
    'The machine that runs Ansible is also a target, and is reached over SSH. The run can hang when its firewall restarts.',
    'Set ansible_connection=local for that host.',
  ),
  'several-local-hosts': error(
    'Several nodes have a local connection, so their tasks all run on the control host.',
    'Set ansible_connection=local for the control host alone.',
  ),
  'no-root': warning(
    'Ansible logs in as an ordinary user, and the inventory does not make it root.',
    'Set ansible_become=true, unless ansible.cfg or the command line does.',
  ),
  'sudo-on-control-host': warning(
    'Tasks on the control host use sudo there too, and fail if it asks for a password.',
    'Run the installer as root, or allow your user sudo without a password.',
  ),
  'name-resolves-wrongly': error(
    "A host's name resolves to nothing, to a loopback address, or to an address that is not the host's.",
    'Correct DNS or /etc/hosts, so that the name gives the address of the host on every host.',
    "the address is another, since a cloud's NAT may still lead to the host",
  ),
  'cluster-name-unresolved': error(
    "A survey found that the masters' shared name, or the routes' wildcard, does not resolve on a host.",
    'Add the record to DNS, and survey again.',
    'it is the wildcard, which the install itself does without',
  ),
  'registry-unusable': error(
    'A survey found that the registry does not answer a host, has a certificate that the host does not trust, or refuses the login.',
    "Mend the route or the login, or put the registry's CA in /etc/docker/certs.d/REGISTRY/ on each host. Then survey again.",
    'the inventory brings a CA of its own',
  ),
  'repository-unreachable': error(
    'A survey found an enabled yum repository that does not answer a host.',
    'Disable it or point it at the mirror, and survey again.',
    'the installer is told to change the repositories',
  ),
  'address-not-on-host': error(
    'A variable gives a host an address that none of its interfaces has.',
    'Give an address of the host. A floating address goes in openshift_public_ip.',
  ),
  'node-name-unusable': error(
    "A node's name is localhost, another node's name, or not a DNS name.",
    'Give each host a full name of its own with hostnamectl.',
  ),
  'nodes-share-an-address': error(
    'Two nodes are one machine under two names, or have the same default address, as behind the NAT of a desktop hypervisor.',
    'List each machine once, and make its default route go through the network that the hosts share.',
  ),
  'wildcard-covers-hosts': warning(
    "The routes' wildcard record would cover the hosts' own domain, and so answer the lookups of pods.",
    'Give the routes a subdomain that no host is in or searches.',
  ),
}

import { error, warning } from './entry'

export const CLUSTER_FINDINGS = {
  'recorded-failure': error(
    'A recorded run failed or was interrupted at this task, and something that led to it has changed or cannot be checked.',
    'Run the phase again to find out, or mark the failure as fixed on the host.',
  ),
  'selector-matches-no-node': error(
    "A component's node selector matches no node that its pods could run on. They stay pending, and a wait for them times out.",
    'Select a label that a schedulable node has, or give that label to a node.',
    'the inventory scales the component to no pods, or it only runs on a schedule',
  ),
  'too-few-nodes': error(
    'Pods that take a port of their node, such as routers, outnumber the nodes that they may run on.',
    'Ask for fewer replicas, or add nodes with the labels that they select.',
    'three quarters of the pods can be placed',
  ),
  'pod-too-large': warning(
    'A pod asks for more memory than any node has that it may run on, so it stays pending.',
    "Lower the component's memory, or give it a larger node.",
  ),
  'no-node-for-applications': warning(
    'The default node selector of projects matches no schedulable node.',
    'Add a compute node, or change osm_default_node_selector.',
  ),
  'master-config-refused': error(
    'A field of the rendered master-config.yaml has a value or a type that the API server refuses. The installer only sees that the control plane never comes up.',
    'Correct the variable that fills the field.',
  ),
  'node-config-refused': error(
    "A field of a node's configuration, or of its node group's, has a value or a type that the node service refuses.",
    'Correct the variable that fills the field. Each kubelet argument is a list of strings, even a number.',
  ),
  'node-config-key-ignored': warning(
    "An edit puts a key in a node's configuration that the node does not know, so the edit has no effect.",
    'Correct the key of the edit.',
  ),
  'config-file-absent': error(
    "A daemon's configuration names a file that no task puts on the host, so the daemon does not start.",
    'Give the installer the file through the variable for it. If you put it on the hosts yourself, silence this finding.',
  ),
  'object-refused': error(
    'A route, project, volume, claim or pod has a name, a size or an access mode that the API refuses.',
    'Correct the variable that it comes from.',
  ),
  'port-clash': error(
    'Two programs would listen on one port of one host. The second does not start.',
    'Move one of them to another host, or to another port.',
    'the second is a pod that has enough other nodes to land on',
  ),
  'networks-overlap': error(
    "Two of the pod network, the service network, the ingress network and Docker's bridge share addresses.",
    'Choose networks that lie apart. They cannot be changed after the install.',
  ),
  'network-covers-host': error(
    'The pod or the service network holds the address of a host or of its name server.',
    'Choose a network that the site does not use.',
  ),
  'pod-network-too-small': error(
    'The pod network has fewer subnets than there are nodes.',
    'Widen osm_cluster_network_cidr, or lower osm_host_subnet_length.',
  ),
  'no-pod-network': error(
    'The choice of pod network and the name of the network plugin do not go together.',
    "Keep OpenShift's SDN with one of its own plugins, or turn it off, turn another network on and name the plugin cni.",
    'you may be bringing the network yourself',
  ),
  'sdn-mtu-too-large': warning(
    "The SDN's packets do not fit the host's interface. Small requests work, and large ones hang.",
    "Set openshift_node_sdn_mtu to 50 less than the interface's MTU.",
  ),
  'cloud-provider-mismatch': error(
    "The hosts' facts are those of another cloud than the one that the inventory names.",
    'Correct openshift_cloudprovider_kind, or remove it.',
  ),
  'console-port-differs': warning(
    'The web console is announced on a port that nothing listens on.',
    'Give openshift_master_api_port and openshift_master_console_port the same value.',
  ),
  'named-certificate-on-internal-name': warning(
    "A named certificate replaces the cluster's own for the internal name, where nodes and pods expect the cluster's authority.",
    'Use different internal and public names, and list only the public one in the certificate.',
  ),
  'image-malformed': error(
    'The install asks for something that is not an image reference.',
    'Write no scheme, a path in lower case, and the placeholders exactly as ${component} and ${version}.',
  ),
  'image-missing': error(
    "The install needs images that the site's list does not have.",
    'Copy them to the mirror, or turn off the components that use them.',
  ),
  'package-missing': error(
    "The install asks for packages that the site's list does not have.",
    'Add them to a repository of the site. `phasecast packing` lists them all.',
  ),
  'image-escapes-mirror': warning(
    "Most images come from the site's mirror, and these do not.",
    "Point each one's variable at the mirror. Give the mirror's list of images to know for certain.",
  ),
  'public-repository-added': warning(
    "The inventory names the site's own sources, and the installer still adds a public package repository.",
    'Set openshift_enable_origin_repo=false where the hosts have no internet.',
    'the images still come from a public registry',
  ),
  'storage-kind-unknown': warning(
    'The installer accepts the kind of storage and does nothing with it, so the data is lost with the pod.',
    'Name a kind that it knows. S3 and the like are the kind "object", with a provider.',
  ),
  'claim-without-volume': warning(
    'A component claims persistent storage, and the install provides none. Its pods wait until someone does.',
    'Add storage to the inventory, make the volumes by hand, or leave the component without persistent storage.',
    'the inventory did not ask for the storage',
  ),
}

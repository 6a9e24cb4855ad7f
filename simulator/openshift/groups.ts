export const CLUSTER_GROUP = 'OSEv3'
export const ROLE_GROUPS = ['masters', 'nodes', 'etcd', 'lb', 'nfs', 'glusterfs', 'glusterfs_registry']

/** The groups of an inventory that the installer reads. */
export const INSTALLER_GROUPS = [CLUSTER_GROUP, ...ROLE_GROUPS, 'new_masters', 'new_nodes', 'new_etcd']

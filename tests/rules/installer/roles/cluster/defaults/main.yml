oreg_url: docker.io/openshift/origin-${component}:${version}
openshift_master_api_port: 8443
openshift_master_console_port: 8443
openshift_master_cluster_hostname: '{{ groups.masters[0] }}'
openshift_master_default_subdomain: apps.example.com
openshift_master_identity_providers: []
openshift_master_named_certificates: []
openshift_portal_net: 172.30.0.0/16
osm_cluster_network_cidr: 10.128.0.0/14
osm_host_subnet_length: 9
osm_api_server_args: {}
osm_default_node_selector: node-role.kubernetes.io/compute=true
os_sdn_network_plugin_name: redhat/openshift-ovs-subnet
openshift_use_openshift_sdn: true
openshift_node_kubelet_args: {}
openshift_node_edits: {}
openshift_hosted_router_memory: 256Mi
openshift_node_sdn_mtu: 1450
openshift_hosted_router_selector: { node-role.kubernetes.io/infra: 'true' }
openshift_hosted_router_replicas: 1
openshift_hosted_router_image: "{{ oreg_url | replace('${component}', 'router') | replace('${version}', 'v3.11.0') }}"
openshift_hosted_registry_storage_kind: ''
openshift_hosted_registry_storage_volume_size: 10Gi
openshift_logging_install_logging: false
openshift_enable_origin_repo: true

import type { Dict } from '../values'
import { Disk } from './disk'
import { asDict } from './model'

/** What a fresh, healthy RHEL 7.6 server is like. */

const GIB = 1024 ** 3

const COMMON_FACTS = {
  ansible_distribution: 'RedHat',
  ansible_distribution_version: '7.6',
  ansible_distribution_major_version: '7',
  ansible_distribution_release: 'Maipo',
  ansible_distribution_file_variety: 'RedHat',
  ansible_os_family: 'RedHat',
  ansible_system: 'Linux',
  ansible_kernel: '3.10.0-957.27.2.el7.x86_64',
  ansible_architecture: 'x86_64',
  ansible_machine: 'x86_64',
  ansible_userspace_architecture: 'x86_64',
  ansible_userspace_bits: '64',
  ansible_pkg_mgr: 'yum',
  ansible_service_mgr: 'systemd',
  ansible_python_version: '2.7.5',
  ansible_python: {
    version: { major: 2, minor: 7, micro: 5, releaselevel: 'final', serial: 0 },
    version_info: [2, 7, 5, 'final', 0],
    executable: '/usr/bin/python',
    has_sslcontext: true,
    type: 'CPython',
  },
  ansible_memtotal_mb: 32011,
  ansible_memfree_mb: 31200,
  ansible_swaptotal_mb: 0,
  ansible_swapfree_mb: 0,
  ansible_processor_count: 2,
  ansible_processor_cores: 4,
  ansible_processor_threads_per_core: 1,
  ansible_processor_vcpus: 8,
  ansible_mounts: [
    { mount: '/', device: '/dev/vda1', fstype: 'xfs', options: 'rw', size_total: 200 * GIB, size_available: 190 * GIB },
  ],
  ansible_devices: { vda: { size: '200.00 GB', partitions: { vda1: { size: '200.00 GB' } } } },
  ansible_cmdline: { ro: true, root: '/dev/vda1' },
  ansible_selinux: { status: 'enabled', mode: 'enforcing', config_mode: 'enforcing', type: 'targeted' },
  ansible_selinux_python_present: true,
  ansible_apparmor: { status: 'disabled' },
  ansible_fips: false,
  ansible_lsb: {},
  ansible_product_name: 'KVM',
  ansible_product_version: 'RHEL 7.6.0 PC',
  ansible_system_vendor: 'Red Hat',
  ansible_bios_version: '1.11.0',
  ansible_virtualization_type: 'kvm',
  ansible_virtualization_role: 'guest',
  ansible_interfaces: ['lo', 'eth0'],
  ansible_lo: { device: 'lo', active: true, mtu: 65536, type: 'loopback', ipv4: { address: '127.0.0.1' } },
  ansible_default_ipv6: {},
  ansible_all_ipv6_addresses: [],
  ansible_dns: { nameservers: ['198.18.0.1'] },
  ansible_user_id: 'root',
  ansible_user_uid: 0,
  ansible_user_gid: 0,
  ansible_user_dir: '/root',
  ansible_user_shell: '/bin/bash',
  ansible_env: { HOME: '/root', USER: 'root', PATH: '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin' },
  ansible_date_time: {
    ...{ epoch: '1577880000', date: '2020-01-01', time: '12:00:00', tz: 'UTC', tz_offset: '+0000' },
    ...{ year: '2020', month: '01', day: '01', hour: '12', minute: '00', second: '00', weekday: 'Wednesday' },
    iso8601: '2020-01-01T12:00:00Z',
    iso8601_micro: '2020-01-01T12:00:00.000000Z',
    iso8601_basic: '20200101T120000000000',
    iso8601_basic_short: '20200101T120000',
  },
  module_setup: true,
}

let commonFacts: Dict | undefined

export const freshFacts = (): Dict => new Map((commonFacts ??= asDict(COMMON_FACTS)))

export const isAddress = (name: string): boolean => /^\d+(\.\d+){3}$/.test(name)

export function nameFacts(fqdn: string): Dict {
  const [short = '', ...domain] = fqdn.split('.')
  const facts = {
    ansible_fqdn: fqdn,
    ansible_nodename: fqdn,
    ansible_hostname: short,
    ansible_domain: domain.join('.'),
  }
  return asDict(facts)
}

export function addressFacts(address: string): Dict {
  const ipv4 = { address, netmask: '255.255.0.0', network: address.replace(/\d+\.\d+$/, '0.0') }
  const link = { mtu: 1500, type: 'ether', macaddress: '52:54:00:00:00:01' }
  return asDict({
    ansible_default_ipv4: { ...ipv4, ...link, interface: 'eth0', alias: 'eth0', gateway: '198.18.0.1' },
    ansible_all_ipv4_addresses: [address],
    ansible_eth0: { ...link, device: 'eth0', active: true, ipv4 },
  })
}

/** From 198.18.0.0/15, which is reserved for benchmarks. The same name gives the same address, unless it is taken. */
export function inventAddress(name: string, taken: Set<string>): string {
  let number = 0
  for (const character of name) number = (number * 31 + character.charCodeAt(0)) % 130_003
  for (; ; number++) {
    const address = `198.${18 + (Math.floor(number / 63_504) % 2)}.${(Math.floor(number / 252) % 252) + 1}.${(number % 252) + 2}`
    if (taken.size < taken.add(address).size) return address
  }
}

export const FRESH_PACKAGES: ReadonlySet<string> = new Set(
  `bash ca-certificates chrony coreutils curl dbus dbus-python e2fsprogs ebtables firewalld glibc gzip iproute ipset
  iptables kernel kexec-tools libselinux libselinux-python lvm2 NetworkManager openssh openssh-clients openssh-server
  openssl policycoreutils python python-firewall rpm rsyslog selinux-policy selinux-policy-targeted sudo systemd tar
  tuned util-linux xfsprogs yum`.split(/\s+/),
)

export const FRESH_SERVICES: readonly string[] = ['NetworkManager', 'chronyd', 'dbus', 'sshd', 'rsyslog', 'tuned']

const FOLDERS = `/etc/sysconfig /etc/sysctl.d /etc/systemd/system /etc/yum.repos.d /etc/profile.d /home /opt /root /run
  /usr/bin /usr/sbin /usr/local/bin /usr/lib/systemd/system /var/lib /var/log /var/tmp`.split(/\s+/)

const FILES = {
  '/etc/fstab': '/dev/vda1 / xfs defaults 0 0\n',
  '/etc/hosts': '127.0.0.1   localhost localhost.localdomain\n::1         localhost localhost.localdomain\n',
  '/etc/redhat-release': 'Red Hat Enterprise Linux Server release 7.6 (Maipo)\n',
  '/etc/resolv.conf': '# Generated by NetworkManager\nnameserver 198.18.0.1\n',
  '/etc/selinux/config': 'SELINUX=enforcing\nSELINUXTYPE=targeted\n',
  '/etc/sysctl.conf': '',
  '/etc/yum.conf': '[main]\ngpgcheck=1\nplugins=1\n',
  '/proc/sys/vm/max_map_count': '65530\n',
}

/** The configuration files of some packages, which playbooks edit only where they exist. */
export const PACKAGE_FILES = new Map([
  ['docker', ['/etc/sysconfig/docker', '/etc/sysconfig/docker-network', '/etc/sysconfig/docker-storage']],
  ['dnsmasq', ['/etc/dnsmasq.conf']],
  ['iptables-services', ['/etc/sysconfig/iptables']],
])

export function freshDisk(): Disk {
  const disk = new Disk()
  for (const folder of FOLDERS) disk.makeFolder(folder).made = false
  for (const [path, content] of Object.entries(FILES)) disk.put(path, { kind: 'file', content, fidelity: 'modelled' })
  for (const name of ['bin', 'sbin', 'lib']) disk.put(`/${name}`, { kind: 'link', target: `/usr/${name}` })
  disk.makeEmptyFolder('/tmp')
  // It is not an Atomic Host.
  disk.remove('/run/ostree-booted')
  return disk
}

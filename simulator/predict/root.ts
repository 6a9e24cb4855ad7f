export { findRoot } from '../playbook/config'

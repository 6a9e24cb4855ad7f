export { inventoryFiles, inventoryFolders } from './inventory-files'
export { requestFor, type Contribution } from './request-for'
export * from './store'
export { absolutePath, workspaceId, type Workspace } from './workspace'

import { api } from '../../app/api.svelte'
import { showDialog } from '../../app/dialogs.svelte'
import type { WindowFeature } from '../../app/features'
import { workspace } from '../../app/workspace.svelte'
import ScriptBanner from './ScriptBanner.svelte'
import VaultBanner from './VaultBanner.svelte'
import VaultPassword from './VaultPassword.svelte'

/** The parts of an inventory that a prediction cannot read unless the user lets it: vaults and scripts. */
export const feature: WindowFeature = {
  slots: {
    banner: [
      { order: 10, component: VaultBanner },
      { order: 20, component: ScriptBanner },
    ],
  },
  commands: [
    { id: 'vault.unlock', title: 'Give a vault password…', menu: 'File', run: () => showDialog(VaultPassword, {}) },
    {
      id: 'vault.forget',
      title: 'Forget the vault passwords',
      menu: 'File',
      run: () => api.vault.forget(workspace.id),
    },
  ],
  open:
    ({ id }) =>
    () =>
      void api.vault.forget(id),
}

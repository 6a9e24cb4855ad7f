import type { WindowFeature } from '../../app/features'
import { editor } from '../../editor/editor.svelte'
import { completion } from './completion'
import { explainAtCursor, hover } from './hover'

export const feature: WindowFeature = {
  editorExtension: ({ language }) => [hover, completion(language)],
  commands: [
    {
      id: 'edit.explain',
      title: 'Explain the name at the cursor',
      menu: 'Edit',
      keys: ['$mod+I'],
      enabled: () => editor.active !== undefined,
      run: () => explainAtCursor(editor.active!.view),
    },
  ],
}

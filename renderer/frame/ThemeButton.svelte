<script lang="ts">
  import Moon from '@lucide/svelte/icons/moon'
  import Sun from '@lucide/svelte/icons/sun'
  import { isDark, theme } from '../app/layout.svelte'
  import Button from '../components/Button.svelte'

  const other = $derived(isDark() ? 'light' : 'dark')
</script>

<Button kind="ghost" icon={isDark() ? Sun : Moon} label="Use the {other} theme" onclick={() => (theme.value = other)} />

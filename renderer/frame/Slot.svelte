<script lang="ts" generics="Name extends keyof SlotProps">
  import type { Component } from 'svelte'
  import { contributed, type SlotProps } from '../app/features'
  import Guarded from './Guarded.svelte'

  const { name, props }: { name: Name; props?: SlotProps[Name] } = $props()
  const entries = $derived(contributed<{ order: number; component: unknown }>((feature) => feature.slots?.[name]))
</script>

{#each entries as entry (entry)}<Guarded component={entry.component as Component} {props} />{/each}

<script lang="ts">
  import RadioCards from '../../components/RadioCards.svelte'

  let { value = $bindable() }: { value: 'here' | 'elsewhere' } = $props()
</script>

<RadioCards
  label="Where does Ansible run?"
  options={[
    { value: 'here', title: 'On this machine', detail: 'Files that the inventory names must be here.' },
    { value: 'elsewhere', title: 'On another host', detail: 'Files that the inventory names are taken on trust.' },
  ]}
  bind:value
/>

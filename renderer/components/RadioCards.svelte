<script lang="ts" generics="Value extends string">
  interface Props {
    label: string
    options: readonly { value: Value; title: string; detail?: string }[]
    value: Value
  }
  let { label, options, value = $bindable() }: Props = $props()
  const name = $props.id()
</script>

<fieldset>
  <legend>{label}</legend>
  <div class="cards">
    {#each options as option (option.value)}
      <label class={{ chosen: value === option.value }}>
        <span class="row"><input type="radio" {name} value={option.value} bind:group={value} />{option.title}</span>
        {#if option.detail}<span class="small muted">{option.detail}</span>{/if}
      </label>
    {/each}
  </div>
</fieldset>

<style>
  fieldset {
    min-width: 0;
    padding: 0;
    border: 0;
  }
  legend {
    margin-bottom: 4px;
    padding: 0;
    font-weight: 500;
  }
  .cards {
    display: flex;
    gap: 6px;
  }
  label {
    display: grid;
    flex: 1;
    align-content: start;
    gap: 2px;
    padding: 5px 8px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    cursor: pointer;
  }
  .row {
    gap: 6px;
    white-space: nowrap;
  }
  .chosen {
    border-color: var(--accent);
    background: var(--selected);
  }
  input {
    margin: 0;
    outline-offset: 1px;
  }
</style>

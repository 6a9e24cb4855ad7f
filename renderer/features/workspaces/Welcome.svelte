<script lang="ts">
  import { contributed } from '../../app/features'
  import ThemeButton from '../../frame/ThemeButton.svelte'
  import logo from '../../logo.svg'
  import RecentList from './RecentList.svelte'

  const entries = $derived(contributed((feature) => feature.entries))
</script>

<main class="scroll">
  <span class="theme"><ThemeButton /></span>
  <div class="page">
    <header class="row">
      <img src={logo} alt="" width="56" height="56" />
      <div>
        <h1>Phasecast</h1>
        <p>See which phase of an OpenShift 3 install will fail, and why, while you edit the inventory.</p>
      </div>
    </header>
    <div class="entries">
      {#each entries as entry (entry.title)}
        <button class="entry" onclick={() => entry.run()}>
          <span class="icon"><entry.icon size={20} /></span>
          <strong>{entry.title}</strong>
          <span class="muted">{entry.description}</span>
        </button>
      {/each}
    </div>
    <RecentList />
    <p class="small muted">A prediction runs nothing and reaches nothing. Phasecast needs no network.</p>
  </div>
</main>

<style>
  main {
    position: relative;
    display: flex;
    background: radial-gradient(900px 380px at 50% -80px, var(--selected), transparent);
  }
  .theme {
    position: absolute;
    top: 8px;
    right: 8px;
  }
  .page {
    display: flex;
    flex-direction: column;
    gap: 26px;
    width: min(780px, 100%);
    margin: auto;
    padding: 32px 24px 48px;
  }
  header {
    gap: 18px;
  }
  h1 {
    font-size: 27px;
    letter-spacing: -0.02em;
    line-height: 1.2;
  }
  header p {
    color: var(--muted);
    font-size: 14px;
  }
  .entries {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
  }
  .entry {
    display: grid;
    grid-template-columns: auto 1fr;
    align-content: start;
    gap: 2px 14px;
    padding: 18px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
    transition: border-color 0.12s;
  }
  .entry:hover {
    border-color: var(--accent);
  }
  .icon {
    display: grid;
    grid-row: span 2;
    place-items: center;
    width: 40px;
    height: 40px;
    border-radius: var(--radius-large);
    background: var(--selected);
    color: var(--accent);
  }
  strong {
    font-size: 14px;
  }
</style>
